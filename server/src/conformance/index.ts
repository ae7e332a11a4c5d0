import { ARRANGING } from "./arranging.ts";
import { DFM } from "./dfm.ts";
import { EDITING } from "./editing.ts";
import { HOLES } from "./holes.ts";
import { JOINTS } from "./joints.ts";
import type { Case } from "./probe.ts";
import { SHAPES } from "./shapes.ts";
import { SOLIDS } from "./solids.ts";

/** What every modelling host must pass. */
export const CASES: Case[] = [...SOLIDS, ...EDITING, ...ARRANGING, ...HOLES, ...SHAPES, ...JOINTS, ...DFM];
