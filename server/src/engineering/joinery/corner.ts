import { rounded } from "#protocol/units";
import { type Box, degrees, radians, type Vec2 } from "#protocol/vector";
import { FLUSH_MM } from "./blank.ts";
import { OVERSHOOT_MM, opened, sizeAlong, spanning, widened } from "./boxes.ts";
import { cutting, type Joint, Misfit, prismOf, type Step, THINNEST_MM } from "./joint.ts";
import { grown, lengthened, type Meeting, meet, type Pair, runThrough } from "./meeting.ts";

/** About 1 in 7, between the slopes that are usual for softwood and hardwood. */
const DOVETAIL_DEGREES = 8;

/** A face between two teeth: its place along the seam at the first board's shoulder, and how it leans from there. */
interface Flank {
  at: number;
  slope: number;
}

interface Teeth {
  flanks: Flank[];
  /** The board that has the first tooth. */
  first: number;
  /** How far the first board's teeth reach into the second board. */
  depth: number;
  clearance: number;
}

/** One cutter, shaped like a comb, that takes the other board's teeth out of `board`. */
function combFor(meeting: Meeting, board: number, { flanks, first, depth, clearance }: Teeth): Step {
  const { axes, zone, passes } = meeting;
  const own = grown(board ? meeting.b : meeting.a, zone);
  const room: Box = opened(widened(zone, board && passes[1] ? [1, 2] : [2], clearance), own);
  const [shoulder, tip] = [zone.min[0], zone.min[0] + depth];
  const blind = tip < zone.max[0] - FLUSH_MM;
  // The comb's teeth run from `back` to `point`, and lean only as far as `bend`. Its spine lies behind `back`.
  const beyond = Math.max(own.max[0], tip) + OVERSHOOT_MM;
  const floor = blind ? tip + clearance : meeting.inLine ? tip : beyond;
  const [back, point] = board
    ? [shoulder - OVERSHOOT_MM, floor]
    : [blind ? tip : beyond, shoulder - meeting.a.roughness];
  const spine = board ? back - 1 : beyond + 1;
  const bend = tip + OVERSHOOT_MM;

  const side = (index: number, outwards: number): Vec2[] => {
    const { at, slope } = flanks[index] ?? { at: index < 0 ? room.min[2] : room.max[2], slope: 0 };
    const play = flanks[index] ? (outwards * clearance * Math.hypot(1, slope)) / 2 : 0;
    const bent = slope && Math.max(back, point) > bend + FLUSH_MM;
    return (bent ? [back, bend, point] : [back, point]).map((u) => [
      u,
      at + play + slope * (Math.min(u, bend) - shoulder),
    ]);
  };
  const outline = Array.from({ length: flanks.length + 1 }, (_, tooth) => tooth)
    .filter((tooth) => (tooth + first) % 2 !== board)
    .flatMap((tooth) => [...side(tooth - 1, -1), ...side(tooth, 1).reverse()]);
  const closing: Vec2[] = [outline[outline.length - 1], outline[0]].map(([, w]) => [spine, w]);
  // The second board may stand proud of the first, and is cut right through to its end.
  const end = board && !passes[1] && !meeting.inLine ? own.max[1] + OVERSHOOT_MM : room.max[1];
  const through = spanning(room, 1, room.min[1] - meeting.b.roughness, end);
  return cutting(board, prismOf(axes, [...outline, ...closing], through));
}

function interlock(meeting: Meeting, teeth: Teeth): Step[] {
  const { zone } = meeting;
  const reached = spanning(zone, 0, zone.min[0], zone.min[0] + teeth.depth);
  return [...runThrough(meeting, [reached, zone]), combFor(meeting, 0, teeth), combFor(meeting, 1, teeth)];
}

function atEnds(pair: Pair): Meeting {
  const meeting = meet(pair);
  return lengthened(meeting, sizeAlong(meeting.zone, 1));
}

const thinnerOf = ({ zone }: Meeting): number => Math.min(sizeAlong(zone, 0), sizeAlong(zone, 1));

export interface FingerOptions {
  num_fingers?: number;
  clearance: number;
}

/** Equal fingers, counted over both boards. The first board has the first. */
export function fingerJoint(pair: Pair, { num_fingers, clearance }: FingerOptions): Joint {
  const given = atEnds(pair);
  if (given.passes.every(Boolean))
    throw new Misfit(
      () =>
        `${given.a.label} and ${given.b.label} cross, so fingers could not be put together. Use create_housed_joint for a lap.`,
    );
  const turned = given.passes[0];
  const meeting = turned ? atEnds({ ...pair, parts: [pair.parts[1], pair.parts[0]] }) : given;
  const { zone } = meeting;
  const seam = sizeAlong(zone, 2);
  const most = Math.floor(seam / (THINNEST_MM + clearance));
  const count = num_fingers ?? Math.max(3, 2 * Math.round((seam / thinnerOf(meeting) - 1) / 2) + 1);
  if (count > most) {
    const advice = most > 1 ? `At most ${most} fit` : "Not even 2 fit";
    throw new Misfit(
      (length) =>
        `${count} fingers do not fit in the ${length(seam)} that the boards share, with a clearance of ${length(clearance)}. ${advice}.`,
    );
  }
  const flanks = Array.from({ length: count - 1 }, (_, at) => ({
    at: zone.min[2] + ((at + 1) * seam) / count,
    slope: 0,
  }));
  const depth = sizeAlong(zone, 0);
  const steps = interlock(meeting, { flanks, first: Number(turned), depth, clearance });
  const swapped = (step: Step): Step => ({
    ...step,
    board: 1 - step.board,
    within: step.within === undefined ? undefined : 1 - step.within,
  });
  return {
    steps: turned ? steps.map(swapped) : steps,
    lengths: { finger_width: seam / count },
    facts: { joint: "finger", num_fingers: count },
  };
}

export interface DovetailOptions {
  num_tails?: number;
  angle?: number;
  half_blind?: boolean;
  depth?: number;
  clearance: number;
}

function tailLength({ a, b, zone, inLine }: Meeting, { half_blind, depth, clearance }: DovetailOptions): number {
  const [whole, drawn] = [sizeAlong(zone, 0), a.box.max[0] - zone.min[0]];
  const partWay = drawn > FLUSH_MM && drawn < whole - FLUSH_MM && !inLine;
  const blind = half_blind ?? (depth === undefined ? partWay : depth < whole - FLUSH_MM);
  if (blind && (inLine || drawn > whole + FLUSH_MM))
    throw new Misfit(
      () => `A half-blind dovetail needs a corner at which ${a.label} does not stand proud of ${b.label}.`,
    );
  const chosen = depth ?? (blind ? (partWay ? drawn : (2 * whole) / 3) : whole);
  if (!blind && Math.abs(chosen - whole) <= FLUSH_MM) return whole;
  const most = whole - clearance - THINNEST_MM;
  if (blind && chosen <= most) return chosen;
  throw new Misfit(
    (length) =>
      `Tails ${length(chosen)} long do not fit ${b.label}. Through tails are ${length(whole)} long, and half-blind ones at most ${length(most)}.`,
  );
}

/** Tails on the first board, which widen towards its end, between pins on the second, with a half pin at each edge. */
export function dovetail(pair: Pair, options: DovetailOptions): Joint {
  const { num_tails, angle = DOVETAIL_DEGREES, clearance } = options;
  const meeting = atEnds(pair);
  const { a, b, zone, passes } = meeting;
  if (passes.some(Boolean)) {
    const [long, short] = passes[0] ? [a, b] : [b, a];
    throw new Misfit(
      () =>
        `${long.label} carries on past ${short.label}, so a dovetail could not be put together. Use create_housed_joint or create_mortise_tenon.`,
    );
  }
  const [seam, depth, slope] = [sizeAlong(zone, 2), tailLength(meeting, options), Math.tan(radians(angle))];
  const [flare, least] = [depth * slope, THINNEST_MM + clearance * Math.hypot(1, slope)];
  const fitting = (narrowest: number): number => Math.floor((seam - narrowest) / (2 * (flare + narrowest)));
  const thinner = thinnerOf(meeting);
  const count = num_tails ?? Math.max(1, Math.min(Math.round(seam / (2.5 * thinner)), fitting(least + thinner / 4)));
  if (count > fitting(least)) {
    const steepest = Math.floor(10 * degrees(Math.atan((seam - (2 * count + 1) * least) / (2 * count * depth)))) / 10;
    const ways = [
      fitting(least) >= 1 && `num_tails up to ${fitting(least)} at this angle`,
      steepest >= 1 && `an angle up to ${steepest} with this many`,
    ];
    const advice = ways.filter(Boolean).join(", or ") || "a finger joint or a lap";
    throw new Misfit(
      (length) =>
        `${count} tail(s) at ${angle} degrees do not fit in the ${length(seam)} that the boards share. What fits: ${advice}.`,
    );
  }
  const pin = Math.min(Math.max(thinner / 2, least), (seam - 2 * count * flare) / (2 * count + 1));
  const tail = (seam - (count + 1) * pin) / count;
  const flanks = Array.from({ length: count }, (_, at) => zone.min[2] + pin + at * (pin + tail)).flatMap((start) => [
    { at: start + flare, slope: -slope },
    { at: start + tail - flare, slope },
  ]);
  return {
    steps: interlock(meeting, { flanks, first: 1, depth, clearance }),
    lengths: { depth, tail_width: tail, pin_width: pin },
    facts: {
      joint: depth < sizeAlong(zone, 0) ? "half-blind dovetail" : "through dovetail",
      num_tails: count,
      angle: rounded(angle),
    },
  };
}
