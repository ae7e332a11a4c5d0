import { flatten, isClosed } from "#protocol/curves";
import type { FaceFilter } from "#protocol/geometry";
import type { Face } from "#protocol/kernel";
import { add, boxCentre, boxOf, distance, dot, ORIGIN, reject, subtract, type Vec3 } from "#protocol/vector";
import { chain } from "../../engineering/formats/chain.ts";
import { type Frame, frameOf, inFrame, onFrame } from "../../engineering/shapes/frame.ts";
import { lettering } from "../../engineering/shapes/lettering.ts";
import { curveFor, ownFrame } from "../../engineering/shapes/outlines.ts";
import type { Drawn } from "../../engineering/shapes/paths.ts";
import type { Loop } from "../../engineering/shapes/regions.ts";
import { invalid } from "../../relay/failure.ts";
import type { Plan } from "../../relay/plan.ts";
import { selectedIds } from "../selection.ts";
import { targetsOf } from "../selectors.ts";
import { requireArguments, type Takes } from "../takes.ts";
import { typeface } from "./font.ts";
import { type Figure, PLANES } from "./schemas.ts";

/** Ends this near each other are taken to meet. */
export const JOIN_MM = 0.001;

const PLACED = "center angle offset";
const FIGURES: Record<Figure["type"], Takes> = {
  rectangle: ["width height", `${PLACED} radius`],
  circle: ["diameter", PLACED],
  polygon: ["sides diameter|width", `${PLACED} radius`],
  slot: ["width height", PLACED],
  path: ["points", `${PLACED} segments radius closed`],
  spline: ["points", `${PLACED} closed`],
  text: ["text height", PLACED],
  curves: ["ids", ""],
};

type FlatFace = Face & { surface: { type: "plane" }; profile: NonNullable<Face["profile"]> };

/** The faces of an entity as they will be at this point of the plan. Fails unless all are flat. */
async function flatFaces(plan: Plan, id: string, filter: FaceFilter): Promise<FlatFace[]> {
  const view = await plan.view(filter.selected ? await selectedIds(plan.session) : [id]);
  if (filter.selected && view.entities.some(({ volume }) => volume !== undefined))
    throw invalid("Select faces, not whole solids.");
  const found: Face[] = [];
  for (const entity of view.entities) {
    found.push(...(await view.ask("faces", { target: entity.id, filter: filter.selected ? {} : filter })).faces);
  }
  const curved = found.find(({ surface }) => surface.type !== "plane");
  if (curved)
    throw invalid(`A chosen face is not flat (${curved.surface.type}). Draw on a flat one, or give origin and normal.`);
  return found as FlatFace[];
}

interface PlaneArguments {
  plane?: keyof typeof PLANES;
  origin?: Vec3;
  normal?: Vec3;
  x_axis?: Vec3;
  face?: FaceFilter;
  target_id?: string;
}

/** The plane that a call draws on. On a face, its origin is the middle of the face's outline unless one is given. */
export async function planeOf(
  { plane, origin, normal, x_axis, face, target_id }: PlaneArguments,
  plan: Plan,
): Promise<Frame> {
  if ([plane, normal, face].filter(Boolean).length > 1) throw invalid("Give only one of plane, normal and face.");
  if (!face) return frameOf(origin ?? ORIGIN, normal ?? PLANES[plane ?? "XY"], x_axis);
  if (!target_id) throw invalid("Give target_id, the solid that has the face.");
  const found = await flatFaces(plan, target_id, face);
  const frame = frameOf(found[0].surface.origin, found[0].surface.normal, x_axis);
  const apart = ({ surface }: FlatFace): number =>
    distance(surface.normal, frame.normal) + Math.abs(dot(subtract(surface.origin, frame.origin), frame.normal));
  if (found.some((each) => apart(each) > 1e-3)) throw invalid("The chosen faces are not in one plane.");
  if (origin) return { ...frame, origin: add(frame.origin, reject(subtract(origin, frame.origin), frame.normal)) };
  const rim = found.flatMap(({ profile }) =>
    profile.outer.type === "circle" ? [profile.outer.centre] : flatten(profile.outer as Drawn, 1e-5),
  );
  const [u, v] = boxCentre(boxOf(rim.map((at): Vec3 => [...inFrame(frame, at), 0])));
  return { ...frame, origin: onFrame(frame, [u, v]) };
}

/** The document's curves under these ids, or the members of groups of curves. */
export async function curvesIn(plan: Plan, ids: string[]): Promise<Drawn[]> {
  const view = await plan.view(ids);
  const curves: Drawn[][] = [];
  for (const { id } of view.entities) curves.push((await view.ask("path", { target: id })).curves as Drawn[]);
  return curves.flat();
}

/** Open curves joined end to end, after the closed ones, which keep their order. */
export function joined(curves: Drawn[], tolerance = JOIN_MM): Drawn[] {
  const open = curves.flatMap((curve) => (curve.type === "path" && !isClosed(curve) ? [curve] : []));
  return [...curves.filter(isClosed), ...chain(open, tolerance)];
}

/** The curves that figures stand for. `closing` is for where only closed ones will do. */
export async function sketch(figures: Figure[], frame: Frame, closing: boolean, plan: Plan): Promise<Loop[]> {
  const loops: Loop[][] = [];
  for (const figure of figures) {
    const { type } = figure;
    requireArguments(`An outline of type ${type}`, figure, FIGURES[type]);
    if (type === "curves") {
      loops.push(joined(await curvesIn(plan, targetsOf(figure))).map((curve) => ({ curve })));
    } else if (type === "text") {
      const contours = lettering(
        await typeface(),
        figure.text as string,
        figure.height as number,
        ownFrame(frame, figure),
      );
      loops.push(contours.map((curve) => ({ curve, letter: true })));
    } else loops.push([{ curve: curveFor(frame, { ...figure, type }, closing) }]);
  }
  const open = closing && loops.flat().find(({ curve }) => !isClosed(curve))?.curve;
  if (open && open.type === "path") {
    throw invalid(`The profile is open at [${open.start}] mm. Close it, or say sheet: true for a surface.`);
  }
  return loops.flat();
}
