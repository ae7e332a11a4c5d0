import { cornersOf } from "#protocol/mesh";
import { areaVector, norm, scale } from "#protocol/vector";
import { partsToWrite } from "./parts.ts";
import { mend } from "./seams.ts";
import { Lines, quoted } from "./text.ts";
import { FormatError, type Part, type Reading } from "./types.ts";

const HEADER_BYTES = 84;
const TRIANGLE_BYTES = 50;

function partOf(name: string, corners: Float64Array): Part {
  const triangles = new Uint32Array(corners.length / 3).map((_, index) => index);
  return { name, mesh: mend({ positions: corners, triangles }) };
}

function readBinary(bytes: Uint8Array): Part[] {
  if (bytes.length < HEADER_BYTES) throw new FormatError(`the file has only ${bytes.length} bytes, too few for an STL`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const count = view.getUint32(80, true);
  const size = HEADER_BYTES + TRIANGLE_BYTES * count;
  const promise = `its header gives ${count} triangles, which take ${size} bytes, and it has ${bytes.length}`;
  if (bytes.length < size) throw new FormatError(`the file is cut short or is not an STL: ${promise}`);
  if (bytes.length - size >= TRIANGLE_BYTES && bytes.subarray(size).some((byte) => byte !== 0)) {
    throw new FormatError(`the file is damaged or is not an STL: ${promise}`);
  }
  const corners = new Float64Array(9 * count);
  for (let triangle = 0; triangle < count; triangle++) {
    for (let i = 0; i < 9; i++) {
      const at = HEADER_BYTES + TRIANGLE_BYTES * triangle + 12 + 4 * i;
      const value = view.getFloat32(at, true);
      if (!Number.isFinite(value)) throw new FormatError(`byte ${at}: a coordinate is ${value}, not a finite number`);
      corners[9 * triangle + i] = value;
    }
  }
  return [partOf("", corners)];
}

function readSolid(lines: Lines): Float64Array {
  const corners: number[] = [];
  let whole = 0;
  for (let line = lines.next(); line !== undefined; line = lines.next()) {
    if (/^(facet|outer\s+loop|end\s*loop|color|$)/i.test(line)) continue;
    const vertex = /^vertex\s+(\S+)\s+(\S+)\s+(\S+)$/i.exec(line);
    if (vertex) {
      corners.push(lines.finite(vertex[1]), lines.finite(vertex[2]), lines.finite(vertex[3]));
    } else if (/^end\s*facet$/i.test(line)) {
      if (corners.length !== whole + 9)
        throw lines.error(`a facet has ${(corners.length - whole) / 3} vertices, not 3`);
      whole = corners.length;
    } else if (/^end\s*solid/i.test(line) && corners.length === whole) {
      return new Float64Array(corners);
    } else {
      throw lines.error(`${quoted(line)} does not belong here; the file is cut short or damaged`);
    }
  }
  throw lines.error('the file is cut short: it ends before "endsolid"');
}

function readText(bytes: Uint8Array): Part[] {
  const lines = new Lines(bytes);
  const parts: Part[] = [];
  for (let line = lines.next(); line !== undefined; line = lines.next()) {
    if (/^solid/i.test(line)) parts.push(partOf(line.slice("solid".length).trim(), readSolid(lines)));
    else if (/\w/.test(line)) throw lines.error(`an STL has "solid" here, not ${quoted(line)}`);
  }
  return parts;
}

/** Binary or ASCII STL. The format states no units. */
export function readStl(bytes: Uint8Array): Reading {
  if (bytes.length === 0) throw new FormatError("the file is empty");
  // Binary headers often start with "solid" too, but the top byte of a real triangle count is never a text character.
  const binary = bytes.subarray(0, HEADER_BYTES).some((byte) => byte < 9);
  const parts = (binary ? readBinary(bytes) : readText(bytes)).filter((part) => part.mesh.triangles.length > 0);
  if (parts.length === 0) throw new FormatError("the file holds no triangles");
  return { parts, curves: [], notes: [] };
}

/** Binary STL, in units of `mmPerUnit` millimetres. */
export function writeStl(parts: Part[], mmPerUnit: number): Uint8Array {
  const count = partsToWrite(parts).reduce((sum, part) => sum + part.mesh.triangles.length / 3, 0);
  const bytes = new Uint8Array(HEADER_BYTES + TRIANGLE_BYTES * count);
  const view = new DataView(bytes.buffer);
  new TextEncoder().encodeInto(`cadrelay, 1 unit = ${mmPerUnit} mm`.padEnd(80), bytes);
  view.setUint32(80, count, true);
  let at = HEADER_BYTES;
  for (const { mesh } of parts) {
    for (let triangle = 0; triangle < mesh.triangles.length / 3; triangle++, at += TRIANGLE_BYTES) {
      const corners = cornersOf(mesh, triangle);
      const area = areaVector(corners);
      const normal = scale(area, 1 / (norm(area) || 1));
      for (let axis = 0; axis < 3; axis++) {
        view.setFloat32(at + 4 * axis, normal[axis], true);
        for (let i = 0; i < 3; i++) view.setFloat32(at + 12 * (i + 1) + 4 * axis, corners[i][axis] / mmPerUnit, true);
      }
    }
  }
  return bytes;
}
