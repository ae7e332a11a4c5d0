import type { OperationName } from "#protocol/operations";
import { ARRANGE } from "./arrange.ts";
import { BLEND } from "./blend.ts";
import { COMBINE } from "./combine.ts";
import type { Operations } from "./edits.ts";
import { MAKE } from "./make.ts";

export const OPERATIONS: Operations<OperationName> = { ...MAKE, ...COMBINE, ...BLEND, ...ARRANGE };
