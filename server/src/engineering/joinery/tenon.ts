import type { Box } from "#protocol/vector";
import { FLUSH_MM } from "./blank.ts";
import { middleOf, opened, sizeAlong, spanning, widened } from "./boxes.ts";
import { adding, blockOf, cutting, type Joint, Misfit, THINNEST_MM } from "./joint.ts";
import { flushWith, type Meeting, meet, type Pair } from "./meeting.ts";
import { cutBack, type Socket, socketOf } from "./socket.ts";

/** The wood that a tenon of unstated depth leaves before a hole or another mortise. */
const WALL_MM = 2;

export interface TenonOptions {
  width?: number;
  height?: number;
  depth?: number;
  clearance: number;
}

/** The tenon's section, centred in the zone. Its longer side lies along the zone's. */
function sectionOf(
  { a, b }: Meeting,
  zone: Box,
  options: TenonOptions,
): { section: Box; width: number; height: number } {
  const [wide, thin] = sizeAlong(zone, 2) > sizeAlong(zone, 1) + FLUSH_MM ? [2, 1] : [1, 2];
  const [widest, thickest] = [sizeAlong(zone, wide), sizeAlong(zone, thin)];
  const upright = options.width === undefined && (options.height ?? 0) > thickest + FLUSH_MM;
  const asked = upright ? [options.height, undefined] : [options.width, options.height];
  const sides = [asked[0] ?? (2 * widest) / 3, asked[1] ?? thickest / 3];
  const [width, height] = asked.includes(undefined) ? sides : sides.sort((p, q) => q - p);
  if (width > widest + FLUSH_MM || height > thickest + FLUSH_MM) {
    throw new Misfit(
      (length) =>
        `A tenon of ${length(width)} by ${length(height)} does not fit where ${a.label} meets ${b.label}. At most ${length(widest)} by ${length(thickest)} fits.`,
    );
  }
  const centred = (box: Box, axis: number, size: number): Box =>
    spanning(box, axis, middleOf(zone, axis) - size / 2, middleOf(zone, axis) + size / 2);
  return { section: flushWith(centred(centred(zone, wide, width), thin, height), a.box), width, height };
}

/** How deep the tenon goes. Another tenon may lie in any hollow inside the mortise board, so it stops before one. */
function depthOf({ b, inLine }: Meeting, socket: Socket, section: Box, height: number, options: TenonOptions): number {
  const { zone, drawn, cover } = socket;
  const [whole, mouth] = [sizeAlong(zone, 0), zone.min[0]];
  const usual = Math.min((2 * whole) / 3, inLine ? 5 * height : Infinity, Math.max(5 * height, whole / 2));
  const wanted =
    options.depth ?? (drawn > FLUSH_MM && !cover.length ? drawn : drawn > whole + FLUSH_MM ? drawn : usual);
  const deepest = Math.max(whole, drawn);
  if (wanted > deepest + FLUSH_MM)
    throw new Misfit(
      (length) =>
        `A tenon ${length(wanted)} deep would stand out of ${b.label}. At most ${length(deepest)} fits, which goes right through.`,
    );
  const [from, to] = cover.length ? [mouth, zone.max[0]] : (b.solidRun(section) ?? [Infinity, Infinity]);
  if (from > mouth + wanted - THINNEST_MM / 2 && from > mouth + FLUSH_MM)
    throw new Misfit(
      () => `${b.label} has no solid wood where the mortise would go: a mortise, hole or groove is there already.`,
    );
  const clear = to - mouth;
  if (clear > whole - FLUSH_MM || wanted <= clear + FLUSH_MM)
    return Math.abs(wanted - deepest) <= FLUSH_MM ? deepest : wanted;
  const shortened = clear - WALL_MM - options.clearance;
  if (options.depth === undefined && shortened >= from - mouth + height / 2) return shortened;
  throw new Misfit(
    (length) =>
      `A tenon ${length(wanted)} deep would run into a hole or another mortise in ${b.label}. A depth of at most ${length(clear)} fits.`,
  );
}

/** A tenon on the first board, and its mortise in the second. */
export function mortiseAndTenon(pair: Pair, options: TenonOptions): Joint {
  const meeting = meet(pair);
  const { axes, a } = meeting;
  const socket = socketOf(meeting, 1);
  const { zone, walls, cover } = socket;
  const { section, width, height } = sectionOf(meeting, zone, options);
  const depth = depthOf(meeting, socket, section, height, options);
  const shoulder = zone.min[0];
  const tenon = spanning(section, 0, socket.drawn > FLUSH_MM ? shoulder : a.box.max[0], shoulder + depth);
  const mortise = opened(widened(tenon, [0, 1, 2], options.clearance), walls);
  return {
    steps: [
      ...cover,
      ...cutBack(meeting, zone, shoulder),
      adding(0, blockOf(axes, tenon)),
      cutting(1, blockOf(axes, mortise)),
    ],
    lengths: { width, height, depth },
    facts: { joint: depth > sizeAlong(zone, 0) - FLUSH_MM ? "through tenon" : "blind tenon" },
  };
}
