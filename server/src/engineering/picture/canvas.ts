import { type Colour, PAPER } from "./style.ts";

type Point = readonly number[];

/** How far apart a pen touches the page, in pixels. */
const DAB_SPACING = 0.7;

/** Pixels of red, green and blue, with a pen. Strokes gather until `ink` colours them, so that joins are not darker. */
export class Canvas {
  readonly pixels: Uint8ClampedArray;
  private readonly cover: Float32Array;
  private touched: number[] = [];

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.pixels = new Uint8ClampedArray(3 * width * height).fill(PAPER[0]);
    this.cover = new Float32Array(width * height);
  }

  /** A smooth line with round ends. Where `shows` is given, it is asked about each place along the way. */
  stroke(from: Point, to: Point, thickness: number, shows?: (share: number) => boolean): void {
    const dx = to[0] - from[0];
    const dy = to[1] - from[1];
    const length = Math.sqrt(dx * dx + dy * dy);
    const dabs = Math.ceil(length / DAB_SPACING) || 1;
    const [ux, uy] = length ? [dx / length, dy / length] : [1, 0];
    for (let dab = 0; dab < dabs; dab++) {
      const share = (dab + 0.5) / dabs;
      if (shows && !shows(share)) continue;
      this.dab(from[0] + share * dx, from[1] + share * dy, ux, uy, length / dabs / 2, thickness / 2 + 0.5);
    }
  }

  private dab(x: number, y: number, ux: number, uy: number, half: number, radius: number): void {
    const { cover, width, height } = this;
    const reach = radius + half - 0.5;
    const left = Math.max(0, Math.ceil(x - 1 - reach));
    const right = Math.min(width - 1, Math.floor(x + reach));
    const bottom = Math.min(height - 1, Math.floor(y + reach));
    for (let row = Math.max(0, Math.ceil(y - 1 - reach)); row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const px = column + 0.5 - x;
        const py = row + 0.5 - y;
        const beyond = Math.max(0, Math.abs(px * ux + py * uy) - half);
        const aside = px * uy - py * ux;
        const covered = radius - Math.sqrt(beyond * beyond + aside * aside);
        const pixel = row * width + column;
        if (covered < 0.01 || covered <= cover[pixel]) continue;
        if (!cover[pixel]) this.touched.push(pixel);
        cover[pixel] = covered;
      }
    }
  }

  polyline(points: Point[], thickness: number): void {
    for (let i = 1; i < points.length; i++) this.stroke(points[i - 1], points[i], thickness);
  }

  ink(colour: Colour, opacity = 1): void {
    const { pixels, cover } = this;
    for (const pixel of this.touched) {
      const share = Math.min(1, cover[pixel]) * opacity;
      cover[pixel] = 0;
      for (let channel = 0; channel < 3; channel++)
        pixels[3 * pixel + channel] += share * (colour[channel] - pixels[3 * pixel + channel]);
    }
    this.touched = [];
  }

  paste(other: Canvas, left: number, top: number): void {
    for (let row = 0; row < other.height; row++) {
      const line = other.pixels.subarray(3 * row * other.width, 3 * (row + 1) * other.width);
      this.pixels.set(line, 3 * ((top + row) * this.width + left));
    }
  }
}
