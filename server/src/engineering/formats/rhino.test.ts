import rhino3dm from "rhino3dm";
import { describe, expect, it } from "vitest";
import { pointsOf } from "#protocol/mesh";
import { boxOf } from "#protocol/vector";
import { read3dm } from "./rhino.ts";
import { areaOf, bytesOf, nakedEdges, surfaceOf, volumeOf } from "./test-kit.ts";

const rhino = await rhino3dm();
const named = (name, more) => Object.assign(new rhino.ObjectAttributes(), { name, ...more });
const box = () => rhino.Brep.createFromBoundingBox(new rhino.BoundingBox([0, 0, 0], [1, 2, 3]));
const ring = (size) =>
  new rhino.PolylineCurve(
    [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
      [-1, -1],
    ].map(([x, y]) => [x * size, y * size, 0]),
  );

function saved(fill) {
  const file = new rhino.File3dm();
  file.settings().modelUnitSystem = rhino.UnitSystem.Inches;
  file.layers().addLayer("Walls", { r: 255, g: 128, b: 0, a: 255 });
  fill(file.objects(), file);
  return file.toByteArray();
}

describe("reading 3DM", () => {
  it("meshes a flat-faced Brep, with its name, layer, colour and units", async () => {
    const { parts, mmPerUnit, notes } = await read3dm(saved((objects) => objects.add(box(), named("Tür"))));
    expect(parts).toMatchObject([{ name: "Tür", tag: "Walls", material: { color: "#ff8000" } }]);
    expect([mmPerUnit, nakedEdges(parts[0].mesh), volumeOf(parts[0].mesh)]).toEqual([25.4, 0, expect.closeTo(6, 9)]);
    expect(notes.join()).toContain("faceted");
  });

  it("closes extrusions with holes, and the Breps made from them", async () => {
    const [tube, frame] = [new rhino.Circle(1).toNurbsCurve(), ring(1)].map((hole) => {
      const extrusion = rhino.Extrusion.createWithPlane(ring(2), rhino.Plane.worldXY(), -5, true);
      extrusion.addInnerProfile(hole);
      return extrusion;
    });
    const { parts } = await read3dm(
      saved((objects) => [tube, frame.toBrep(true)].map((shape) => objects.add(shape, named("")))),
    );
    expect(parts.map(({ mesh }) => [nakedEdges(mesh), volumeOf(mesh)])).toEqual([
      [0, expect.closeTo(5 * (16 - Math.PI), 1)],
      [0, expect.closeTo(60, 9)],
    ]);
  });

  it("reads meshes in double precision, and true curves", async () => {
    const mesh = new rhino.Mesh();
    for (const [x, y] of [
      [0, 0],
      [2, 1],
      [4, 0],
      [2, 3],
    ])
      mesh.vertices().addPoint3d(x + 1e6 + 0.01, y, 0);
    mesh.faces().addQuadFace(0, 1, 2, 3);
    const { parts, curves } = await read3dm(
      saved((objects) =>
        [mesh, new rhino.Circle(3).toNurbsCurve(), ring(1)].map((shape) => objects.add(shape, named(""))),
      ),
    );
    expect([parts[0].mesh.positions[0], surfaceOf(parts[0].mesh)]).toEqual([1e6 + 0.01, expect.closeTo(4, 6)]);
    expect(curves[0].curve).toMatchObject({ type: "circle", radius: expect.closeTo(3, 9) });
    expect(areaOf(curves[1].curve)).toBe(4);
  });

  it("places nested and mirrored blocks, and not their definitions", async () => {
    const bytes = saved((objects, file) => {
      const definitions = file.instanceDefinitions();
      const define = (name, shape) =>
        definitions.get(definitions.add(name, "", "", "", [0, 0, 0], [shape], [named("")])).id;
      const inner = new rhino.InstanceReference(define("leg", box()), rhino.Transform.translationXYZ(10, 0, 0));
      objects.add(
        new rhino.InstanceReference(define("table", inner), rhino.Transform.mirror([0, 0, 0], [1, 0, 0])),
        named(""),
      );
    });
    const { parts } = await read3dm(bytes);
    expect(parts.map(({ name, mesh }) => [name, volumeOf(mesh)])).toEqual([["table/leg", expect.closeTo(6, 9)]]);
    expect(boxOf(pointsOf(parts[0].mesh.positions))).toEqual({ min: [-11, 0, 0], max: [-10, 2, 3] });
  });

  it("says which objects it could not read", async () => {
    const bytes = saved((objects) => {
      objects.add(box(), named(""));
      objects.add(box(), named("", { visible: false }));
      objects.add(rhino.Brep.createFromSphere(new rhino.Sphere([0, 0, 0], 1)), named("ball"));
    });
    const { parts, notes } = await read3dm(bytes);
    expect(parts).toHaveLength(1);
    expect(notes.join()).toMatch(/hidden objects \(1\), "ball", a curved Brep with no render mesh/);
  });

  it("refuses a file that is cut short or is something else", async () => {
    const bytes = saved((objects) => [0, 1, 2].map(() => objects.add(box(), named(""))));
    for (const share of [0.1, 0.5, 0.9])
      await expect(read3dm(bytes.subarray(0, bytes.length * share))).rejects.toThrow("cut short");
    await expect(read3dm(bytesOf("solid a"))).rejects.toThrow("Rhino 3DM");
  });
});
