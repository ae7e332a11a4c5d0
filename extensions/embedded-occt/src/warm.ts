import { polygon } from "#protocol/curves";
import { SCRATCH_PREFIX } from "#protocol/kernel";
import type { Operation } from "#protocol/operations";
import { ORIGIN, X, Y, Z } from "#protocol/vector";
import { drop, load } from "./scratch.ts";
import { transact } from "./transact.ts";
import type { Workspace } from "./workspace/workspace.ts";

const document = `${SCRATCH_PREFIX}warm`;
const target = { result: "block" };
const operations: Operation[] = [
  { op: "extrude", as: "block", profile: { outer: polygon([ORIGIN, X, Y]) }, vector: Z },
  { op: "fillet", target, edges: { parallel: Z }, radius: 0.05 },
  {
    op: "extrude",
    as: "drill",
    profile: { outer: { type: "circle", centre: [0.3, 0.3, 0], normal: Z, radius: 0.1 } },
    vector: Z,
  },
  { op: "boolean", operation: "difference", target, tools: [{ result: "drill" }] },
];

/** The kernel's code is compiled as it is first run, which makes a first edit ten times as slow as the second. */
export function warm(scratch: Workspace): void {
  const request = { document, deadline: 0 };
  load(scratch, { ...request, items: [] });
  transact(scratch, { ...request, key: scratch.newId(), client: "warm", title: "warm", operations }, () => {});
  drop(scratch, document);
}
