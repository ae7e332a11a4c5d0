import { strToU8, zipSync } from "fflate";
import type { Material } from "#protocol/entities";
import { pointsOf, weld } from "#protocol/mesh";
import { DEFAULT_COLOUR, hexByte, paletteOf, partsToWrite } from "./parts.ts";
import { isWatertight } from "./seams.ts";
import { decimal, xmlText } from "./text.ts";
import type { Part } from "./types.ts";

const XML = '<?xml version="1.0" encoding="UTF-8"?>\n';
const MODEL_PATH = "3D/3dmodel.model";
const MATERIALS_ID = 1;

const CONTENT_TYPES = `${XML}<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>`;

const RELATIONSHIPS = `${XML}<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="model" Target="/${MODEL_PATH}" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>`;

const baseOf = ({ name, color = DEFAULT_COLOUR, opacity = 1 }: Material): string =>
  `<base name="${xmlText(name)}" displaycolor="${(color + hexByte(255 * opacity)).toUpperCase()}"/>`;

function objectOf(part: Part, id: number, material: number | undefined): string {
  const { positions, triangles } = weld(part.mesh);
  // The specification allows an open mesh only as a surface.
  const type = isWatertight(triangles) ? "model" : "surface";
  const paint = material === undefined ? "" : ` pid="${MATERIALS_ID}" pindex="${material}"`;
  const rows = [`<object id="${id}" type="${type}" name="${xmlText(part.name)}"${paint}><mesh><vertices>`];
  for (const [x, y, z] of pointsOf(positions))
    rows.push(`<vertex x="${decimal(x)}" y="${decimal(y)}" z="${decimal(z)}"/>`);
  rows.push("</vertices><triangles>");
  for (const [a, b, c] of pointsOf(triangles)) rows.push(`<triangle v1="${a}" v2="${b}" v3="${c}"/>`);
  rows.push("</triangles></mesh></object>");
  return rows.join("\n");
}

/** A package of the 3MF core specification, in millimetres, with an object for each part. */
export function write3mf(parts: Part[]): Uint8Array {
  const filled = partsToWrite(parts);
  const { materials, places } = paletteOf(filled);
  const idOf = (index: number): number => MATERIALS_ID + 1 + index;
  const model = [
    `${XML}<model unit="millimeter" xml:lang="en-US" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">`,
    '<metadata name="Application">cadrelay</metadata>',
    "<resources>",
    ...(materials.length ? [`<basematerials id="${MATERIALS_ID}">`, ...materials.map(baseOf), "</basematerials>"] : []),
    ...filled.map((part, index) => objectOf(part, idOf(index), places[index])),
    "</resources>",
    "<build>",
    ...filled.map((_, index) => `<item objectid="${idOf(index)}"/>`),
    "</build>",
    "</model>\n",
  ].join("\n");
  const files = {
    "[Content_Types].xml": strToU8(CONTENT_TYPES),
    "_rels/.rels": strToU8(RELATIONSHIPS),
    [MODEL_PATH]: strToU8(model),
  };
  return zipSync(files, { level: 3 });
}
