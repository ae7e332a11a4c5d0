import * as z from "zod";
import { ref } from "./geometry.ts";
import { item, METHODS } from "./methods.ts";

/** A document whose id starts so lives in the kernel's memory only, from `load` until `drop`. */
export const SCRATCH_PREFIX = "scratch:";

const inDocument = METHODS.selection.params;
const nothing = z.object({});

/** What the embedded host answers beyond other hosts, so that its kernel can be lent to them. */
export const KERNEL_METHODS = {
  warm: { params: METHODS.status.params, result: nothing },
  load: { params: inDocument.extend({ items: z.array(item) }), result: nothing },
  drop: { params: inDocument, result: nothing },
  step: {
    params: inDocument.extend({ targets: z.array(ref).optional() }),
    result: z.object({ data: z.string(), ids: z.array(z.string()) }),
  },
};

export const ALL_METHODS = { ...METHODS, ...KERNEL_METHODS };
export type Method = keyof typeof ALL_METHODS;
export type Params<M extends Method> = z.infer<(typeof ALL_METHODS)[M]["params"]>;
export type Result<M extends Method> = z.infer<(typeof ALL_METHODS)[M]["result"]>;
