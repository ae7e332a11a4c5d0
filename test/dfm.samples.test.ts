import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scale } from "#protocol/vector";
import { keep, oc, scoped } from "../extensions/embedded-occt/src/kernel/runtime.ts";
import { usesOf } from "../extensions/embedded-occt/src/kernel/topology.ts";
import { checkMesh } from "../server/src/engineering/dfm/check.ts";
import { Facets } from "../server/src/engineering/dfm/facets.ts";
import { BUILT_IN } from "../server/src/engineering/dfm/rules.ts";
import { Solid } from "../server/src/engineering/dfm/solid.ts";
import { findWalls } from "../server/src/engineering/dfm/walls.ts";
import { readStl } from "../server/src/engineering/formats/stl.ts";
import { rulesOf, workshop } from "./dfm-shapes.ts";

const folder = join(process.env.CADRELAY_SHARED, "samples", "solids");
const { run, ask, mesh, check } = await workshop();
let count = 0;
const imported = (file) => {
  const shape = { format: "step", data: readFileSync(join(folder, file), "utf8") };
  return run({ op: "insert", naming: { name: `part ${++count}`, taken: "refuse" }, shape });
};

/** The kernel's distances between each face at one end of a span and each face at the other. */
async function exactDistances(id, solid, span) {
  const { data } = (await ask("geometry", { targets: [id], form: "exact" })).items[0].shape;
  const [near, far] = span.map((end) =>
    solid.patches.flatMap((patch) => solid.facets.mesh.faceIds[solid.triangleAt(patch, end)] ?? []),
  );
  return scoped(() => {
    const faces = usesOf(keep(oc.BRepToolsWrapper.Read(data)), "Face");
    return near.flatMap((a) => far.map((b) => keep(new oc.BRepExtrema_DistShapeShape(faces[a], faces[b])).Value()));
  });
}

test.each(readdirSync(folder).filter((name) => /\.ste?p$/.test(name)))(
  "the thinnest wall of %s is the kernel's",
  async (file) => {
    for (const { id } of await imported(file)) {
      const solid = new Solid(new Facets(await mesh(id, 0.01)), 0.01);
      const [wall] = findWalls(solid, 0).sort((a, b) => a.thickness + a.doubt - b.thickness - b.doubt);
      const { min_wall_mm } = (await check(id)).measured;
      const errors = (await exactDistances(id, solid, wall.span)).map((exact) => Math.abs(exact - min_wall_mm));
      expect(Math.min(...errors)).toBeLessThan(0.011);

      // No ray between facets that are parallel finds less.
      const { facets } = solid;
      for (let triangle = 0; triangle < facets.count; triangle += Math.ceil(facets.count / 3000)) {
        const hit = solid.firstHit(
          facets.centroid(triangle),
          scale(facets.normal(triangle), -1),
          min_wall_mm - 0.03,
          triangle,
        );
        if (hit) expect(facets.taper(triangle, hit.triangle)).toBeGreaterThan(0.1);
      }
    }
  },
);

test("one part gives the same report as STL and as STEP", async () => {
  const exact = await check((await imported("sw_featuretype.step"))[0].id);
  const { positions, triangles } = readStl(readFileSync(join(folder, "featuretype.stl"))).parts[0].mesh;
  const { report } = checkMesh(
    { positions: positions.map((inches) => 25.4 * inches), triangles },
    BUILT_IN.get("milling"),
  );
  expect(report.measured).toEqual(exact.measured);
  expect(exact.measured.holes).toBe(9);
  expect(rulesOf([...report.violations, ...report.advice])).toEqual(rulesOf([...exact.violations, ...exact.advice]));
});
