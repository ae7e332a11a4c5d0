import { polyline } from "#protocol/curves";
import type { Material } from "#protocol/entities";
import { type Mesh, pointAt, pointsOf } from "#protocol/mesh";
import { distance } from "#protocol/vector";
import { channelsOf, paletteOf, partsToWrite } from "./parts.ts";
import { mend } from "./seams.ts";
import { decimal, distinctNames, Lines, oneLine, Tally } from "./text.ts";
import { triangulate } from "./triangulate.ts";
import { FormatError, type Part, type Reading } from "./types.ts";

const UNREAD = new Map([
  ["p", "points"],
  ["curv", "free-form curves"],
  ["surf", "free-form surfaces"],
  ["usemtl", "uses of materials"],
]);

function* statementsOf(lines: Lines): Generator<string[]> {
  let begun = "";
  for (let line = lines.next(); line !== undefined; line = lines.next()) {
    const comment = line.search(/(^|\s)#/);
    const text = comment < 0 ? line : line.slice(0, comment).trimEnd();
    if (text.endsWith("\\")) {
      begun += `${text.slice(0, -1)} `;
    } else if (begun || text) {
      yield (begun + text).trim().split(/\s+/);
      begun = "";
    }
  }
  if (begun) throw lines.error("the file is cut short: its last line is to be continued");
}

function verticesOf(words: string[], least: number, known: number, lines: Lines): number[] {
  if (words.length <= least) throw lines.error(`"${words[0]}" needs at least ${least} vertices`);
  return words.slice(1).map((word) => {
    const slash = word.indexOf("/");
    const number = lines.finite(slash < 0 ? word : word.slice(0, slash));
    if (!Number.isInteger(number) || number === 0 || Math.abs(number) > known) {
      throw lines.error(`there is no vertex ${number}; the file has given ${known} so far`);
    }
    return number < 0 ? known + number : number - 1;
  });
}

/** `places` is scratch space with a -1 for each of the file's vertices, and is left as it was found. */
function meshOf(coordinates: number[], corners: number[], places: Int32Array): Mesh {
  const used: number[] = [];
  const triangles = new Uint32Array(corners.length).map((_, i) => {
    if (places[corners[i]] < 0) places[corners[i]] = used.push(corners[i]) - 1;
    return places[corners[i]];
  });
  for (const vertex of used) places[vertex] = -1;
  const positions = new Float64Array(3 * used.length).map((_, i) => coordinates[3 * used[Math.floor(i / 3)] + (i % 3)]);
  return mend({ positions, triangles });
}

/** Wavefront OBJ: a part for each object and group. The format states neither units nor an up axis. */
export function readObj(bytes: Uint8Array): Reading {
  const lines = new Lines(bytes);
  const coordinates: number[] = [];
  const cornersByName = new Map<string, number[]>();
  const curves: Reading["curves"] = [];
  const unread = new Tally();
  const objectName = distinctNames();
  const at = (vertex: number) => pointAt(coordinates, vertex);
  let [object, name] = ["", ""];
  for (const words of statementsOf(lines)) {
    const keyword = words[0].toLowerCase();
    if (keyword === "v") {
      coordinates.push(lines.finite(words[1]), lines.finite(words[2]), lines.finite(words[3]));
    } else if (keyword === "f") {
      const face = verticesOf(words, 3, coordinates.length / 3, lines);
      const corners = cornersByName.get(name) ?? [];
      if (corners.length === 0) cornersByName.set(name, corners);
      for (const place of face.length === 3 ? [0, 1, 2] : triangulate(face.map(at))) corners.push(face[place]);
    } else if (keyword === "l") {
      const all = verticesOf(words, 2, coordinates.length / 3, lines).map(at);
      const points = all.filter((point, i) => i === 0 || distance(point, all[i - 1]) > 0);
      if (points.length > 1) curves.push({ name, curve: polyline(points) });
    } else if (keyword === "o") {
      object = name = objectName(words.slice(1).join(" "));
    } else if (keyword === "g") {
      const group = words.slice(1).join(" ");
      name = object && group && group !== object ? `${object}/${group}` : group || object;
    } else {
      const kind = UNREAD.get(keyword);
      if (kind) unread.add(kind);
    }
  }
  const places = new Int32Array(coordinates.length / 3).fill(-1);
  const parts = [...cornersByName]
    .map(([name, corners]) => ({ name, mesh: meshOf(coordinates, corners, places) }))
    .filter((part) => part.mesh.triangles.length > 0);
  const notes = unread.notes("Left out");
  if (parts.length + curves.length === 0)
    throw new FormatError(["the file holds no OBJ faces or lines.", ...notes].join(" "));
  return { parts, curves, notes };
}

/** A `#` would start a comment, and a backslash at the end would swallow the next line. */
const safeName = (name: string): string => oneLine(name).replace(/[#\\]/g, "_");

const mtlEntry = (name: string, material: Material): string =>
  `newmtl ${name}\nKd ${channelsOf(material).map(decimal).join(" ")}\nd ${decimal(material.opacity ?? 1)}\n`;

/** OBJ with Z up, in units of `mmPerUnit` millimetres, and its material library if any part has a material. */
export function writeObj(parts: Part[], mmPerUnit: number, mtlFileName: string): { obj: string; mtl?: string } {
  const filled = partsToWrite(parts);
  const coloured = filled.some((part) => part.material);
  // A material holds until the next one is named, so a bare part among coloured ones needs its own.
  const bare = coloured ? { name: "default" } : undefined;
  const { materials, places } = paletteOf(filled.map((part) => ({ ...part, material: part.material ?? bare })));
  const [materialName, partName] = [distinctNames(), distinctNames()];
  const names = materials.map((material) => materialName(safeName(material.name).replace(/\s+/g, "_") || "material"));
  const rows = [`# cadrelay, Z up, 1 unit = ${mmPerUnit} mm`];
  if (coloured) rows.push(`mtllib ${oneLine(mtlFileName).replaceAll("\\", "/").replace(/\/$/, "")}`);
  let first = 1;
  filled.forEach(({ name, mesh: { positions, triangles } }, index) => {
    rows.push(`o ${partName(safeName(name) || "part")}`);
    for (const point of pointsOf(positions))
      rows.push(`v ${point.map((value) => decimal(value / mmPerUnit)).join(" ")}`);
    const place = places[index];
    if (place !== undefined) rows.push(`usemtl ${names[place]}`);
    for (const [a, b, c] of pointsOf(triangles)) rows.push(`f ${first + a} ${first + b} ${first + c}`);
    first += positions.length / 3;
  });
  const obj = `${rows.join("\n")}\n`;
  return coloured ? { obj, mtl: materials.map((material, i) => mtlEntry(names[i], material)).join("\n") } : { obj };
}
