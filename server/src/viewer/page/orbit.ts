import { dot, unit, type Vec2, type Vec3 } from "#protocol/vector";
import { type Axes, axesFrom } from "../../engineering/picture/camera.ts";

const RADIANS_PER_PIXEL = 0.008;
const PIXELS_PER_KEY = 20;
/** Just short of the pole, where the eye would lose its bearing. */
const MAX_PITCH = Math.PI / 2 - 1e-6;
const [MIN_ZOOM, MAX_ZOOM] = [0.2, 500];
const ARROWS: Record<string, Vec2> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** An eye that circles the unit ball with Z up, led by mouse, touch and keys. */
export class Orbit {
  private yaw = 0;
  private pitch = 0;
  private zoom = 1;
  /** Where the ball's centre lies, in pixels right of and below the canvas's. */
  pan: Vec2 = [0, 0];

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly home: Vec3,
    private readonly moved: () => void,
    signal: AbortSignal,
  ) {
    const pointers = new Map<number, Vec2>();
    const on = <Name extends keyof HTMLElementEventMap>(name: Name, act: (event: HTMLElementEventMap[Name]) => void) =>
      canvas.addEventListener(name, act, { signal, passive: false });
    on("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, [event.clientX, event.clientY]);
    });
    on("lostpointercapture", (event) => pointers.delete(event.pointerId));
    on("contextmenu", (event) => event.preventDefault());
    on("pointermove", ({ pointerId, clientX: x, clientY: y, shiftKey, buttons }) => {
      const last = pointers.get(pointerId);
      if (!last) return;
      pointers.set(pointerId, [x, y]);
      const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
      if (!other) return this.drag(x - last[0], y - last[1], shiftKey || buttons > 1);
      this.zoomBy(Math.hypot(x - other[0], y - other[1]) / (Math.hypot(last[0] - other[0], last[1] - other[1]) || 1));
      this.drag((x - last[0]) / 2, (y - last[1]) / 2, true);
    });
    on("wheel", (event) => {
      event.preventDefault();
      const about: Vec2 = [event.offsetX - canvas.clientWidth / 2, event.offsetY - canvas.clientHeight / 2];
      this.zoomBy(Math.exp(-0.002 * event.deltaY), about);
    });
    on("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      this.drag(PIXELS_PER_KEY * arrow[0], PIXELS_PER_KEY * arrow[1], event.shiftKey);
    });
    this.reset();
  }

  private drag(x: number, y: number, slides: boolean): void {
    if (slides) this.pan = [this.pan[0] + x, this.pan[1] + y];
    else {
      this.yaw -= RADIANS_PER_PIXEL * x;
      this.pitch += RADIANS_PER_PIXEL * y;
    }
    this.pitch = Math.max(-MAX_PITCH, Math.min(MAX_PITCH, this.pitch));
    this.moved();
  }

  zoomBy(factor: number, about: Vec2 = [0, 0]): void {
    const zoom = Math.max(MIN_ZOOM, Math.min(MAX_ZOOM, this.zoom * factor));
    this.pan = about.map((fixed, axis) => fixed + ((this.pan[axis] - fixed) * zoom) / this.zoom) as Vec2;
    this.zoom = zoom;
    this.moved();
  }

  reset(): void {
    const [x, y, z] = unit(this.home);
    [this.yaw, this.pitch] = [x || y ? Math.atan2(y, x) : -Math.PI / 2, Math.asin(z)];
    [this.zoom, this.pan] = [1, [0, 0]];
    this.drag(0, 0, false);
  }

  get axes(): Axes {
    const level = Math.cos(this.pitch);
    return axesFrom([level * Math.cos(this.yaw), level * Math.sin(this.yaw), Math.sin(this.pitch)]);
  }

  /** The ball's radius in CSS pixels. */
  get radius(): number {
    return 0.5 * this.zoom * Math.min(this.canvas.clientWidth, this.canvas.clientHeight);
  }

  /** In CSS pixels from the canvas's upper left corner. */
  place(point: Vec3): Vec2 {
    const { axes, canvas, pan, radius } = this;
    return [
      canvas.clientWidth / 2 + pan[0] + radius * dot(axes.right, point),
      canvas.clientHeight / 2 + pan[1] - radius * dot(axes.up, point),
    ];
  }
}
