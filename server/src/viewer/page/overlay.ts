import { dot, type Vec2, type Vec3, X, Y, Z } from "#protocol/vector";
import { AXIS_COLOURS } from "../../engineering/picture/style.ts";
import type { Orbit } from "./orbit.ts";

const ARM_PIXELS = 24;
const CORNER_PIXELS = 44;

function moveTo({ style }: HTMLElement, [x, y]: Vec2): void {
  [style.left, style.top] = [`${x}px`, `${y}px`];
}

/** Adds the axis triad and the numbered marks to the stage, and gives the function that moves them. */
export function overlayOf(stage: HTMLElement, marks: Vec3[][]): (orbit: Orbit) => void {
  for (const earlier of stage.querySelectorAll("span")) earlier.remove();
  const add = (className: string, textContent = ""): HTMLElement =>
    stage.appendChild(Object.assign(document.createElement("span"), { className, textContent }));
  const triad = [X, Y, Z].map((axis, index) => {
    const [arm, letter] = [add("arm"), add("pin", "XYZ"[index])];
    arm.style.color = letter.style.color = `rgb(${AXIS_COLOURS[index]})`;
    return { axis, arm, letter };
  });
  const pins = marks.flatMap((mark, index) => mark.map((at) => ({ at, pin: add("pin mark", String(index + 1)) })));
  return (orbit) => {
    const origin: Vec2 = [CORNER_PIXELS, stage.clientHeight - CORNER_PIXELS];
    for (const { axis, arm, letter } of triad) {
      const [x, y] = [ARM_PIXELS * dot(axis, orbit.axes.right), -ARM_PIXELS * dot(axis, orbit.axes.up)];
      [arm.style.width, arm.style.rotate] = [`${Math.hypot(x, y)}px`, `${Math.atan2(y, x)}rad`];
      letter.hidden = Math.hypot(x, y) < ARM_PIXELS / 5;
      moveTo(arm, origin);
      moveTo(letter, [origin[0] + 1.4 * x, origin[1] + 1.4 * y]);
    }
    for (const { at, pin } of pins) moveTo(pin, orbit.place(at));
  };
}
