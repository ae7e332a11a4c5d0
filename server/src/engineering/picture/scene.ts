import type { Material } from "#protocol/entities";
import type { Mesh } from "#protocol/mesh";
import { scale } from "#protocol/vector";
import { channelsOf } from "../formats/parts.ts";
import { type Body, bodyOf, type Look } from "./body.ts";
import { type Cut, cutMesh } from "./section.ts";
import { CURVE, CUT, mix, PAPER, UNPAINTED } from "./style.ts";

/** One entity to draw. */
export interface Subject {
  mesh: Mesh;
  material?: Material;
  solid: boolean;
}

function lookOf({ mesh, material }: Subject): Look {
  const plain = mesh.triangles.length ? UNPAINTED : CURVE;
  const colour = material?.color ? scale(channelsOf(material), 255) : plain;
  // On pure black neither shading nor edges would show.
  const lift = Math.max(0, 0.3 - Math.max(...colour) / 400);
  return { colour: mix(colour, PAPER, lift), opacity: material?.opacity ?? 1 };
}

export function bodiesOf(subjects: Subject[], cut?: Cut): Body[] {
  let hatch: 1 | -1 = -1;
  return subjects.flatMap((subject) => {
    const look = lookOf(subject);
    if (!cut) return [bodyOf(subject.mesh, look)];
    const { kept, cap } = cutMesh(subject.mesh, cut, subject.solid);
    if (!kept.triangles.length && !kept.lines?.length) return [];
    if (!cap) return [bodyOf(kept, look)];
    hatch = hatch === 1 ? -1 : 1;
    const colour = subject.material?.color ? mix(look.colour, CUT, 0.45) : CUT;
    return [bodyOf(kept, look), bodyOf(cap, { colour, opacity: 1, hatch })];
  });
}
