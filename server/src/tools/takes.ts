import { invalid } from "../relay/failure.ts";

/** The arguments that a kind of thing needs, where "a|b" is one of the two, and then those that it may have. */
export type Takes = readonly [needed: string, optional: string];

/** Refuses a missing argument, and one that this kind would ignore. */
export function requireArguments(what: string, args: object, [needed, optional]: Takes): void {
  const given = Object.entries(args).flatMap(([key, value]) => (value === undefined ? [] : [key]));
  const wanted = needed
    .split(" ")
    .filter(Boolean)
    .map((choice) => choice.split("|"));
  const known = [
    ...wanted.flat(),
    ...optional.split(" "),
    "type",
    "action",
    "units",
    "host",
    "accept_loss",
    "segments",
  ];
  const stray = given.filter((key) => !known.includes(key));
  if (!stray.length && wanted.every((choice) => choice.filter((key) => given.includes(key)).length === 1)) return;
  const needs = wanted.map((choice) => (choice.length > 1 ? `either ${choice.join(" or ")}` : choice[0])).join(", ");
  const faults = [needs && `needs ${needs}`, stray.length && `takes no ${stray.join(" or ")}`];
  throw invalid(`${what} ${faults.filter(Boolean).join(", and ")}.`);
}
