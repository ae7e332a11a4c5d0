import { getBounds, WebIO } from "@gltf-transform/core";
import { validateBytes } from "gltf-validator";
import { describe, expect, it } from "vitest";
import { writeGlb } from "./glb.ts";
import { boxMesh, volumeOf } from "./test-kit.ts";

const mesh = boxMesh(1000, 2000, 3000);
const rootOf = async (parts) => (await new WebIO().readBinary(await writeGlb(parts))).getRoot();
const primitiveOf = async (part) => (await rootOf([part])).listMeshes()[0].listPrimitives()[0];

describe("GLB", () => {
  it("passes the Khronos validator, even with triangles of no area", async () => {
    const parts = [
      { name: "Tür", mesh, material: { name: "white", color: "#ffffff" } },
      { name: "flat", mesh: boxMesh(1, 1, 0) },
    ];
    expect((await validateBytes(await writeGlb(parts))).issues.messages).toEqual([]);
  });

  it("is in metres with Y up, and still faces outwards", async () => {
    const { min, max } = getBounds((await rootOf([{ name: "a", mesh }])).listScenes()[0]);
    expect([...min, ...max].map((value) => value + 0)).toEqual([0, 0, -2, 1, 3, 0]);
    const primitive = await primitiveOf({ name: "a", mesh });
    const [positions, triangles] = [primitive.getAttribute("POSITION").getArray(), primitive.getIndices().getArray()];
    expect(volumeOf({ positions, triangles })).toBeCloseTo(6);
  });

  it("shades smoothly within a face, and flat where there are no faces", async () => {
    const normals = async (faceIds) => [
      ...(await primitiveOf({ name: "a", mesh: { ...mesh, faceIds } })).getAttribute("NORMAL").getArray(),
    ];
    const sizes = (values) => new Set(values.map((value) => Math.abs(value).toFixed(4)));
    expect(sizes(await normals(undefined))).toEqual(new Set(["0.0000", "1.0000"]));
    expect(sizes(await normals(new Uint32Array(12)))).toEqual(new Set([Math.sqrt(1 / 3).toFixed(4)]));
    expect(await normals(new Uint32Array(12).map((_, t) => t >> 1))).toHaveLength(3 * 24);
  });

  it("gives linear colours and opacity", async () => {
    const material = (
      await primitiveOf({ name: "a", mesh, material: { name: "glass", color: "#80ff00", opacity: 0.25 } })
    ).getMaterial();
    expect(material.getBaseColorFactor().map((value) => value.toFixed(4))).toEqual([
      "0.2159",
      "1.0000",
      "0.0000",
      "0.2500",
    ]);
    expect(material.getAlphaMode()).toBe("BLEND");
  });

  it("refuses to write nothing", () => expect(writeGlb([])).rejects.toThrow("no faces"));
});
