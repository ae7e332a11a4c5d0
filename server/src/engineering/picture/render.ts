import { add, scale, type Vec3 } from "#protocol/vector";
import type { Body } from "./body.ts";
import { type Camera, projectAll } from "./camera.ts";
import type { Canvas } from "./canvas.ts";
import { DepthBuffer, facingOf, SAMPLES, type Span } from "./depth.ts";
import { AMBIENT, INK, LIGHT, PAPER } from "./style.ts";

/** A body as one camera sees it. Its triangle `t` is face `first + t` of the depth buffer. */
interface Seen {
  body: Body;
  points: Float64Array;
  first: number;
}

/** In square pixels. A triangle seen so nearly edge-on has no plane to speak of. */
const EDGE_ON = 1e-7;
/** The farthest face is this much darker than the nearest, which tells a pocket's floor from the face round it. */
const DEPTH_FADE = 0.14;
const HATCH_PITCH = 8;
const EDGE_WIDTH = 1.15;
const CURVE_WIDTH = 1.7;

class Rendering {
  readonly buffer: DepthBuffer;
  private readonly seen: Seen[];
  /** Each face's place in `seen`. */
  private readonly owners: Uint32Array;
  private readonly light: Vec3;

  constructor(
    private readonly canvas: Canvas,
    bodies: Body[],
    camera: Camera,
    private readonly depthPixels: number,
  ) {
    let faces = 0;
    this.seen = bodies.map((body) => {
      const first = faces + 1;
      faces += body.triangles.length / 3;
      return { body, points: projectAll(camera, body.positions), first };
    });
    this.owners = new Uint32Array(faces + 1);
    for (const [index, { body, first }] of this.seen.entries())
      this.owners.fill(index, first, first + body.triangles.length / 3);
    this.buffer = new DepthBuffer(canvas.width, canvas.height, faces);
    this.light = [camera.right, camera.up, camera.toward].map((axis, i) => scale(axis, LIGHT[i])).reduce(add);
  }

  private eachFace(
    { body, points: p, first }: Seen,
    draw: (face: number, a: number, b: number, c: number) => void,
  ): void {
    const { triangles, normals: n, closed, hatch } = body;
    const [x, y, z] = this.light;
    const fade = DEPTH_FADE / Math.max(this.depthPixels, 20);
    const brightness = (at: number, side: number): number =>
      hatch ? 1 : (AMBIENT + side * (x * n[at] + y * n[at + 1] + z * n[at + 2])) * (1 + fade * p[at + 2]);
    for (let triangle = 0; triangle < triangles.length / 3; triangle++) {
      const facing = facingOf(p, triangles, triangle);
      if ((closed ? facing : Math.abs(facing)) < EDGE_ON) continue;
      const side = facing > 0 ? 1 : -1;
      const a = 3 * triangles[3 * triangle];
      const b = 3 * triangles[3 * triangle + 1];
      const c = 3 * triangles[3 * triangle + 2];
      const face = first + triangle;
      this.buffer.fit(6 * face, p, a, b, c, p[a + 2], p[b + 2], p[c + 2]);
      this.buffer.fit(6 * face + 3, p, a, b, c, brightness(a, side), brightness(b, side), brightness(c, side));
      draw(face, a, b, c);
    }
  }

  private paint(): void {
    const { pixels, width, height } = this.canvas;
    const { faces, planes, columns } = this.buffer;
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const at = SAMPLES * (y * columns + x);
        const face = faces[at];
        const even = face === faces[at + 1] && face === faces[at + columns] && face === faces[at + columns + 1];
        if (even && !face) continue;
        const taken = even ? 1 : 4;
        let red = 0;
        let green = 0;
        let blue = 0;
        for (let sample = 0; sample < taken; sample++) {
          const own = faces[at + (sample & 1) + (sample >> 1) * columns];
          const body = own ? this.seen[this.owners[own]].body : undefined;
          const column = SAMPLES * x + (sample & 1);
          const row = SAMPLES * y + (sample >> 1);
          let shade = own ? planes[6 * own + 3] + column * planes[6 * own + 4] + row * planes[6 * own + 5] : 1;
          if (body?.hatch && (x + body.hatch * y) % HATCH_PITCH === 0) shade = 0.4;
          const colour = body ? body.colour : PAPER;
          red += shade * colour[0];
          green += shade * colour[1];
          blue += shade * colour[2];
        }
        const pixel = 3 * (y * width + x);
        pixels[pixel] = red / taken;
        pixels[pixel + 1] = green / taken;
        pixels[pixel + 2] = blue / taken;
      }
    }
  }

  /** Sums the optical density of clear faces at each pixel, which needs no sorting. */
  private tint(clear: Seen[]): void {
    const { pixels, width } = this.canvas;
    const { planes, depths, columns } = this.buffer;
    const sums = new Float32Array((4 * pixels.length) / 3);
    for (const seen of clear) {
      const [red, green, blue] = seen.body.colour;
      const density = -Math.log(1 - seen.body.opacity) / SAMPLES ** 2;
      let at = 0;
      const span: Span = (row, from, to) => {
        for (let column = from; column < to; column++) {
          if (planes[at] + column * planes[at + 1] + row * planes[at + 2] < depths[row * columns + column] + 0.01)
            continue;
          const lit = density * (planes[at + 3] + column * planes[at + 4] + row * planes[at + 5]);
          const sum = 4 * (Math.floor(row / SAMPLES) * width + Math.floor(column / SAMPLES));
          sums[sum] += lit * red;
          sums[sum + 1] += lit * green;
          sums[sum + 2] += lit * blue;
          sums[sum + 3] += density;
        }
      };
      this.eachFace(seen, (face, a, b, c) => {
        at = 6 * face;
        this.buffer.scan(seen.points, a, b, c, span);
      });
    }
    for (let pixel = 0; pixel < sums.length / 4; pixel++) {
      const density = sums[4 * pixel + 3];
      if (!density) continue;
      const share = 1 - Math.exp(-density);
      for (let channel = 0; channel < 3; channel++)
        pixels[3 * pixel + channel] += share * (sums[4 * pixel + channel] / density - pixels[3 * pixel + channel]);
    }
  }

  private line(p: Float64Array, from: number, to: number, thickness: number): void {
    const a = 3 * from;
    const b = 3 * to;
    const at = (share: number, axis: number): number => p[a + axis] + share * (p[b + axis] - p[a + axis]);
    const shows = (share: number): boolean => this.buffer.shows(at(share, 0), at(share, 1), at(share, 2));
    this.canvas.stroke([p[a], p[a + 1]], [p[b], p[b + 1]], thickness, shows);
  }

  private lines(p: Float64Array, pairs: number[], thickness: number): void {
    for (let i = 0; i < pairs.length; i += 2) this.line(p, pairs[i], pairs[i + 1], thickness);
  }

  private outline(group: Seen[], strength: number): void {
    for (const { body, points } of group) this.lines(points, body.tangents, 1);
    this.canvas.ink(INK, 0.3 * strength);
    for (const { body, points } of group) {
      const { edges, folds, triangles } = body;
      this.lines(points, edges, EDGE_WIDTH);
      for (let i = 0; i < folds.length; i += 4) {
        if (facingOf(points, triangles, folds[i + 2]) > EDGE_ON !== facingOf(points, triangles, folds[i + 3]) > EDGE_ON)
          this.line(points, folds[i], folds[i + 1], EDGE_WIDTH);
      }
    }
    this.canvas.ink(INK, strength);
  }

  draw(): void {
    const faced = this.seen.filter(({ body }) => body.triangles.length);
    const opaque = faced.filter(({ body }) => body.opacity === 1);
    const clear = faced.filter(({ body }) => body.opacity < 1);
    for (const seen of opaque) this.eachFace(seen, (face, a, b, c) => this.buffer.fill(face, seen.points, a, b, c));
    this.paint();
    this.outline(opaque, 0.92);
    if (clear.length) this.tint(clear);
    this.outline(clear, 0.6);
    for (const { body, points } of this.seen.filter(({ body }) => !body.triangles.length)) {
      this.lines(points, body.edges, CURVE_WIDTH);
      this.canvas.ink(body.colour);
    }
  }
}

/** Draws bodies whose depths lie round zero and span `depthPixels`. The buffer that comes back tells what is hidden. */
export function render(canvas: Canvas, bodies: Body[], camera: Camera, depthPixels: number): DepthBuffer {
  const rendering = new Rendering(canvas, bodies, camera, depthPixels);
  rendering.draw();
  return rendering.buffer;
}
