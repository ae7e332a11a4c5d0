import type { TopoDS_Wire } from "replicad-opencascadejs";
import { HostError } from "#protocol/errors";
import type { Profile } from "#protocol/geometry";
import { rounded } from "#protocol/units";
import { cross, dot, norm, reject, subtract, unit, type Vec3, Z } from "#protocol/vector";
import type { Draft } from "../draft.ts";
import { crossesItself } from "../kernel/boolean.ts";
import { extentAlong } from "../kernel/measure.ts";
import { offsetWire } from "../kernel/offsets.ts";
import { pointsAlong } from "../kernel/outlines.ts";
import { attempt, type OcShape, oc } from "../kernel/runtime.ts";
import { capped, foldingBend, loftedTube, sheetOf, sweptTube } from "../kernel/skins.ts";
import { edgesOf, isValid } from "../kernel/topology.ts";
import { turningAxis } from "../kernel/wires.ts";
import { create, createEach, type Operations } from "./edits.ts";
import { CROSSES, sectionFor, wireFor } from "./make.ts";

const MAX_TURNS = 500;

function loopsOf(draft: Draft, profile: Profile, sheet = false): TopoDS_Wire[] {
  if (!sheet && !isValid(sectionFor(draft, profile))) throw new HostError("FAILED", `${CROSSES}.`);
  return [profile.outer, ...(profile.holes ?? [])].map((loop) => wireFor(draft, loop));
}

function built(work: () => OcShape, problem: string, mayCross = true): OcShape {
  const shape = attempt(work);
  if (!shape || !isValid(shape) || (mayCross && crossesItself(shape))) throw new HostError("FAILED", problem);
  return shape;
}

/** Judged from the profile alone, since intersecting every turn with every other takes minutes. */
function refuseTouchingTurns(
  loop: TopoDS_Wire,
  helix: { axis: { origin: Vec3; direction: Vec3 }; pitch: number; turns: number },
): void {
  if (Math.abs(helix.turns) > MAX_TURNS)
    throw new HostError("TOO_LARGE", `A helix can be swept for at most ${MAX_TURNS} turns.`);
  const up = unit(helix.axis.direction);
  const points = edgesOf(loop)
    .flatMap((edge) => pointsAlong(edge, 64))
    .map((at) => subtract(at, helix.axis.origin));
  const spoke = unit(reject(points[0], up));
  const angles = points.map((at) => Math.atan2(dot(cross(spoke, at), up), dot(spoke, at)));
  if (!angles.every((angle) => Math.abs(angle) < Math.PI / 2)) {
    throw new HostError("FAILED", "The profile reaches the axis of the helix. Make it smaller, or the helix wider.");
  }
  // Each point is screwed back to one plane through the axis.
  const heights = points.map(
    (at, i) => dot(at, up) - (Math.sign(helix.turns) * helix.pitch * angles[i]) / (2 * Math.PI),
  );
  const height = Math.max(...heights) - Math.min(...heights);
  if (Math.abs(helix.turns) < 1 || height < helix.pitch - 1e-4) return;
  throw new HostError("FAILED", `The turns would touch or overlap. The pitch must exceed ${rounded(height)} mm.`);
}

export const SKIN: Operations<"sweep" | "loft" | "offset"> = {
  sweep(draft, { naming, profile, path, helical = path.type === "helix", sheet }) {
    const loops = loopsOf(draft, profile, sheet);
    if (path.type === "helix" && !sheet) refuseTouchingTurns(loops[0], path);
    const spine = wireFor(draft, path);
    const bend = helical || sheet ? undefined : foldingBend(loops[0], spine);
    if (bend) {
      throw new HostError(
        "FAILED",
        `The profile is too large for a bend of radius ${rounded(bend, 2)} mm in the path. Widen the bend.`,
      );
    }
    const problem =
      "The sweep runs into itself or has no volume. Set the profile across the path's start, and give it room at each bend.";
    const exact = built(
      () => {
        const tubes = loops.map((loop) => sweptTube(loop, spine, helical));
        return sheet ? sheetOf(tubes) : capped(tubes, oc.BRep_Tool.IsClosed(spine) ? [] : ["FirstShape", "LastShape"]);
      },
      problem,
      !(helical && path.type === "helix"),
    );
    return { rows: [create(draft, naming, { exact }, problem)] };
  },

  loft(draft, { naming, profiles, apex, ruled = false, sheet }) {
    const sections = profiles.map((profile) => loopsOf(draft, profile, sheet));
    if (sections.length < 2 && !apex) throw new HostError("INVALID", "A loft needs two profiles, or one and an apex.");
    if (sections.some((loops) => loops.length !== (apex ? 1 : sections[0].length))) {
      throw new HostError(
        "INVALID",
        "The profiles of a loft need the same number of holes, and none if it ends in a point.",
      );
    }
    const problem =
      "The loft runs into itself or has no volume. Give the profiles in order, each in a plane of its own.";
    const exact = built(() => {
      const tubes = sections[0].map((_, i) =>
        loftedTube(
          sections.map((loops) => loops[i]),
          ruled,
          apex,
        ),
      );
      return sheet ? sheetOf(tubes) : capped(tubes, apex ? ["FirstShape"] : ["FirstShape", "LastShape"]);
    }, problem);
    return { rows: [create(draft, naming, { exact }, problem)] };
  },

  offset(draft, { naming, curve, distance, normal, round = false }) {
    const wire = wireFor(draft, curve);
    const front = normal ?? (oc.BRep_Tool.IsClosed(wire) ? turningAxis(wire) : Z);
    const [low, high] = norm(front) > 0 ? extentAlong(wire, front) : [0, 1];
    if (high - low > 1e-4) {
      throw new HostError(
        "INVALID",
        "Only a flat curve can be offset. For an open one that is not level, give its plane.",
      );
    }
    const problem = `An offset of ${distance} mm leaves no sound curve. Try a smaller distance, or round corners.`;
    const wires = offsetWire(wire, distance, front, round);
    if (!wires.length) throw new HostError("FAILED", problem);
    return {
      rows: createEach(
        draft,
        naming,
        wires.map((exact) => ({ exact })),
        () => problem,
      ),
    };
  },
};
