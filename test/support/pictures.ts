import { PNG } from "pngjs";

/** A PNG, with ways to ask where its pixels pass a test. */
export function pixelsOf(bytes) {
  const { width, height, data } = PNG.sync.read(bytes);
  const at = (x, y) => {
    const start = 4 * (Math.floor(y) * width + Math.floor(x));
    return [data[start], data[start + 1], data[start + 2]];
  };
  const where = (passes, [left, top, right, bottom] = [0, 0, width, height]) => {
    const found = { count: 0, left: Infinity, top: Infinity, right: 0, bottom: 0 };
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        if (!passes(at(x, y))) continue;
        found.count++;
        [found.left, found.right] = [Math.min(found.left, x), Math.max(found.right, x + 1)];
        [found.top, found.bottom] = [Math.min(found.top, y), Math.max(found.bottom, y + 1)];
      }
    }
    const [x, y] = [(found.left + found.right) / 2, (found.top + found.bottom) / 2];
    return { ...found, x, y, width: found.right - found.left, height: found.bottom - found.top };
  };
  return { width, height, data, at, where };
}

/** Colours that neither the axis triad nor the lettering has. */
export const magenta = ([r, g, b]) => r > g + 60 && b > g + 60;
export const cyan = ([r, g, b]) => g > r + 60 && b > r + 60 && Math.abs(g - b) < 15;

export const painted = (name, position, dimensions, color, opacity) => [
  { tool: "create_component", arguments: { type: "box", name, position, dimensions } },
  { tool: "set_material", arguments: { id: name, material: color, color, opacity } },
];
