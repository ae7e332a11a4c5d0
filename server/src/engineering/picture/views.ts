import { rounded } from "#protocol/units";
import { boxCentre, boxSize, dot, norm, scale, unit, type Vec3 } from "#protocol/vector";
import { FormatError } from "../formats/types.ts";
import type { Body } from "./body.ts";
import { boundsOf } from "./bounds.ts";
import { NAMED_VIEWS } from "./camera.ts";
import { bodiesOf, type Subject } from "./scene.ts";
import type { View } from "./sheet.ts";

export type Direction = keyof typeof NAMED_VIEWS | Vec3;

export interface Section {
  /** The middle of what is drawn, unless given. */
  origin?: Vec3;
  normal: Vec3;
}

/** As a share of the model. The cut lies this far inside what stays, so that a face in its plane cannot flicker. */
const CUT_INSET = 2e-6;

/** Gives the bodies that an eye in any direction sees: a section takes away the side nearer to it. */
function sectioned(subjects: Subject[], section: Section): (from: Vec3) => Body[] {
  const arrays = subjects.flatMap(({ mesh }) => [mesh.positions, ...(mesh.lines ?? [])]);
  const box = boundsOf(arrays);
  const normal = unit(section.normal);
  const level = dot(normal, section.origin ?? boxCentre(box));
  const inset = CUT_INSET * norm(boxSize(box));
  const reach = boundsOf(arrays, [normal]);
  const [low, high] = [reach.min[0] - level, reach.max[0] - level];
  if (low > -2 * inset || high < 2 * inset) {
    const range = `${rounded(low, 2)} to ${rounded(high, 2)} mm`;
    throw new FormatError(`The section's plane does not pass through the model, which lies ${range} along its normal.`);
  }
  const halves = new Map<number, Body[]>();
  return (from) => {
    const side = dot(unit(from), normal) < -1e-9 ? -1 : 1;
    const half = halves.get(side) ?? bodiesOf(subjects, { normal: scale(normal, side), level: side * level - inset });
    halves.set(side, half);
    return half;
  };
}

export function viewsOf(subjects: Subject[], directions: Direction[], section?: Section): View[] {
  const whole = section ? [] : bodiesOf(subjects);
  const seenFrom = section ? sectioned(subjects, section) : () => whole;
  return directions.map((direction) => {
    const from = typeof direction === "string" ? NAMED_VIEWS[direction] : direction;
    const name = typeof direction === "string" ? direction : `from ${from.map((part) => rounded(part, 2)).join(", ")}`;
    return { label: `${name}${section ? " - section" : ""}`.toUpperCase(), from, bodies: seenFrom(from) };
  });
}
