import type { KernelOperationName } from "#protocol/operations";
import { ARRANGE } from "./arrange.ts";
import { BLEND } from "./blend.ts";
import { COMBINE } from "./combine.ts";
import type { Operations } from "./edits.ts";
import { MAKE } from "./make.ts";
import { MODIFY } from "./modify.ts";
import { SKIN } from "./skin.ts";
import { STRETCH } from "./stretch.ts";

export const OPERATIONS: Operations<KernelOperationName> = {
  ...MAKE,
  ...SKIN,
  ...MODIFY,
  ...STRETCH,
  ...COMBINE,
  ...BLEND,
  ...ARRANGE,
};
