import fc from "fast-check";
import { polygon } from "#protocol/curves";
import { compose, rotation, translation } from "#protocol/matrix";
import { checkMesh, FINE_TOLERANCE_MM } from "../server/src/engineering/dfm/check.ts";
import { BUILT_IN } from "../server/src/engineering/dfm/rules.ts";
import { embeddedDocument } from "./support/embedded.ts";

export const circle = (x, y, radius, z = 0) => ({ type: "circle", centre: [x, y, z], normal: [0, 0, 1], radius });
export const outline = (points, z = 0) => polygon(points.map(([x, y]) => [x, y, z]));
export const rectangle = (x0, y0, x1, y1, z = 0) =>
  outline(
    [
      [x0, y0],
      [x1, y0],
      [x1, y1],
      [x0, y1],
    ],
    z,
  );
export const prism = (outer, height, holes = []) => ({
  op: "extrude",
  profile: { outer, holes },
  vector: [0, 0, height],
});
export const block = (x0, y0, z0, x1, y1, z1) => prism(rectangle(x0, y0, x1, y1, z0), z1 - z0);
/** Turns a profile of [radius, z] about an upright axis. */
export const turned = (points, x = 0, y = 0) => ({
  op: "revolve",
  profile: { outer: polygon(points.map(([radius, z]) => [x + radius, y, z])) },
  axis: { origin: [x, y, 0], direction: [0, 0, 1] },
  angle: 360,
});
export const rod = (centre, vector, radius) => ({
  op: "extrude",
  profile: { outer: { type: "circle", centre, normal: vector, radius } },
  vector,
});

const target = { result: "part" };
const combined = (operation) => (tool) => [
  { ...tool, as: JSON.stringify(tool) },
  { op: "boolean", operation, target, tools: [{ result: JSON.stringify(tool) }] },
];
export const cut = combined("difference");
export const join = combined("union");
export const fillet = (edges, radius) => ({ op: "fillet", target, edges, radius });
export const chamfer = (edges, distance) => ({ op: "chamfer", target, edges, distance });
export const posed = (matrix) => ({ op: "transform", targets: [target], matrix });

export const between = (low, high) =>
  fc.integer({ min: Math.round(low * 100), max: Math.round(high * 100) }).map((value) => value / 100);
export const pose = fc
  .tuple(between(-1, 1), between(-1, 1), between(0.1, 1), between(0, 360), between(-500, 500))
  .map(([x, y, z, angle, shift]) => compose(rotation([x, y, z], angle), translation([shift, -shift / 2, 30])));
export const ASKEW = compose(rotation([1, 2, 3], 37), translation([100, -40, 7]));

/** Makes solids in the kernel, and checks them as the tool does or as bare facets. */
export async function workshop() {
  const document = await embeddedDocument();
  const make = async (base, ...steps) =>
    (await document.run({ ...base, as: "part", naming: { name: "part", taken: "number" } }, ...steps.flat()))[0].id;
  const check = async (id, process = "milling") => {
    const first = checkMesh(await document.mesh(id, 0.1), BUILT_IN.get(process), 0.1);
    return (first.coarse ? checkMesh(await document.mesh(id, FINE_TOLERANCE_MM), BUILT_IN.get(process)) : first).report;
  };
  const checkFacets = async (id, tolerance = 0.1) => {
    const { positions, triangles } = await document.mesh(id, tolerance);
    return checkMesh({ positions: positions.map(Math.fround), triangles }, BUILT_IN.get("milling")).report;
  };
  return { ...document, make, check, checkFacets };
}

export const rulesOf = (findings) => [...new Set(findings.map(({ rule }) => rule))];
