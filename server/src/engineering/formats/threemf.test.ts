import { strFromU8, unzipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { boxMesh, volumeOf } from "./test-kit.ts";
import { write3mf } from "./threemf.ts";

const mesh = boxMesh(10, 20, 30.5);
const modelOf = (parts) => strFromU8(unzipSync(write3mf(parts))["3D/3dmodel.model"]);

describe("3MF", () => {
  it("is a package whose model has the part's volume in millimetres", () => {
    expect(Object.keys(unzipSync(write3mf([{ name: "a", mesh }])))).toEqual([
      "[Content_Types].xml",
      "_rels/.rels",
      "3D/3dmodel.model",
    ]);
    const model = modelOf([{ name: "a", mesh }]);
    const numbers = (pattern) => [...model.matchAll(pattern)].map((match) => Number(match[1]));
    expect(model).toContain('unit="millimeter"');
    expect(volumeOf({ positions: numbers(/ [xyz]="(.*?)"/g), triangles: numbers(/ v\d="(.*?)"/g) })).toBeCloseTo(6100);
  });

  it("keeps names as text, and colours", () => {
    const model = modelOf([{ name: '<a> & "b"\0', mesh, material: { name: "glass", color: "#80ff00", opacity: 0.2 } }]);
    expect(model).toContain('type="model" name="&lt;a&gt; &amp; &quot;b&quot;" pid="1" pindex="0"');
    expect(model).toContain('<base name="glass" displaycolor="#80FF0033"/>');
  });

  it("calls an open mesh a surface", () => {
    expect(modelOf([{ name: "a", mesh: { ...mesh, triangles: mesh.triangles.slice(3) } }])).toContain('type="surface"');
  });
});
