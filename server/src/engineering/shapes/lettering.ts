import type { Font, Glyph } from "opentype.js";
import { endOf, type Path } from "#protocol/curves";
import { distance, type Vec3 } from "#protocol/vector";
import { type Frame, onFrame, ShapeError } from "./frame.ts";
import { SAME_MM, shutPath } from "./paths.ts";

/** From one baseline to the next, in heights of a capital. */
const LINE_SPACING = 1.7;

function contoursOf(glyph: Glyph, at: (x: number, y: number) => Vec3): Path[] {
  const paths: Path[] = [];
  for (const command of glyph.path.commands) {
    if (command.type === "Z") continue;
    const to = at(command.x, command.y);
    if (command.type === "M") {
      paths.push({ type: "path", start: to, segments: [] });
      continue;
    }
    const path = paths[paths.length - 1];
    const from = path.segments.length ? endOf(path) : path.start;
    if (distance(from, to) <= SAME_MM) continue;
    const handles =
      command.type === "L"
        ? []
        : [at(command.x1, command.y1), ...(command.type === "C" ? [at(command.x2, command.y2)] : [])];
    const controls = handles.filter((handle) => distance(handle, from) > SAME_MM && distance(handle, to) > SAME_MM);
    path.segments.push(controls.length ? { type: "bezier", controls, to } : { type: "line", to });
  }
  return paths.filter(({ segments }) => segments.length > 1).map(shutPath);
}

/**
 * The contours of a text whose capitals are `height` tall, each line centred on the frame's origin. `fonts` are parts
 * of one typeface, and each letter comes from the first that has it.
 */
export function lettering(fonts: Font[], text: string, height: number, frame: Frame): Path[] {
  const lines = text
    .normalize("NFC")
    .split(/\r\n?|\n/)
    .map((line) => [...line.trim().replace(/\s/gu, " ")]);
  const fontFor = (letter: string): Font | undefined => fonts.find((font) => font.charToGlyphIndex(letter) > 0);
  const missing = [...new Set(lines.flat())].filter((letter) => !fontFor(letter));
  if (missing.length) {
    throw new ShapeError(
      `The font has no ${JSON.stringify(missing.join(""))}. It covers Latin, Greek and Cyrillic letters.`,
    );
  }
  const size = height / fonts[0].charToGlyph("H").getBoundingBox().y2;
  const contours = lines.flatMap((letters, row) => {
    let pen = 0;
    const set = letters.map((letter, i) => {
      const font = fontFor(letter) as Font;
      const glyph = font.charToGlyph(letter);
      if (i && fontFor(letters[i - 1]) === font) pen += font.getKerningValue(font.charToGlyph(letters[i - 1]), glyph);
      const left = pen;
      pen += glyph.advanceWidth ?? 0;
      return { glyph, left };
    });
    const inked = set
      .filter(({ glyph }) => glyph.path.commands.length)
      .map(({ glyph, left }) => ({ left, ...glyph.getBoundingBox() }));
    const middle =
      (Math.min(...inked.map(({ left, x1 }) => left + x1)) + Math.max(...inked.map(({ left, x2 }) => left + x2))) / 2;
    const baseline = height * (LINE_SPACING * ((lines.length - 1) / 2 - row) - 0.5);
    return set.flatMap(({ glyph, left }) =>
      contoursOf(glyph, (x, y) => onFrame(frame, [(left + x - middle) * size, baseline + y * size])),
    );
  });
  if (!contours.length) throw new ShapeError("The text has nothing visible in it.");
  return contours;
}
