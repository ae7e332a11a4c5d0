import { boxCentre, boxSize, type Vec3 } from "#protocol/vector";
import { drawMarks, drawTriad, type Mark } from "./annotations.ts";
import type { Body } from "./body.ts";
import { boundsOf } from "./bounds.ts";
import { axesFrom, type Camera } from "./camera.ts";
import { Canvas } from "./canvas.ts";
import { widthOf, write } from "./lettering.ts";
import { render } from "./render.ts";
import { INK, RULE } from "./style.ts";

export interface View {
  label: string;
  /** From the model towards the eye. */
  from: Vec3;
  bodies: Body[];
}

export interface Sheet {
  views: View[];
  caption: string;
  marks: Mark[];
}

/** The height of text, in pixels. */
function textFor(pixelsPerView: number): number {
  const side = Math.sqrt(pixelsPerView);
  return Math.max(6, Math.min(side / 20, 8 + side / 160));
}

function measured(view: View, marks: Mark[]) {
  const axes = axesFrom(view.from);
  const arrays = [...view.bodies.map(({ positions }) => positions), Float64Array.from(marks.flat(2))];
  const box = boundsOf(arrays, [axes.right, axes.up, axes.toward]);
  const alongAxis = axes.toward.some((part) => Math.abs(part) === 1);
  return { ...view, axes, alongAxis, centre: boxCentre(box), size: boxSize(box) };
}

/** The grid in which the views come out largest, and each view's scale. Views along an axis share one scale. */
function layOut(views: ReturnType<typeof measured>[], width: number, height: number, text: number) {
  const grids = views.map((_, index) => {
    const columns = index + 1;
    const [across, down] = [Math.floor(width / columns), Math.floor(height / Math.ceil(views.length / columns))];
    const [roomAcross, roomDown] = [Math.max(across - 5 * text, across / 2), Math.max(down - 5.5 * text, down / 2)];
    const fits = views.map(({ size }) => Math.min(roomAcross / size[0], roomDown / size[1], 1e6));
    const shared = Math.min(...fits.filter((_, at) => views[at].alongAxis));
    const scales = fits.map((fit, at) => (views[at].alongAxis ? shared : fit));
    return { columns, across, down, scales, score: scales.reduce((sum, each) => sum + Math.log(each), 0) };
  });
  return grids.reduce((best, grid) => (grid.score > best.score ? grid : best));
}

/** Draws labelled views in reading order, above a caption. */
export function drawSheet({ views, caption, marks }: Sheet, width: number, height: number): Canvas {
  const sheet = new Canvas(width, height);
  const text = textFor((width * height) / views.length);
  const footer = Math.round(2.2 * text);
  const fitted = (words: string, room: number): number => Math.min(text, (room - 2 * text) / widthOf(words));
  const all = views.map((view) => measured(view, marks));
  const { columns, across, down, scales } = layOut(all, width, height - footer, text);
  all.forEach(({ label, bodies, axes, centre, size }, index) => {
    const tile = new Canvas(across, down);
    const pixelsPerMm = scales[index];
    const [x, y, z] = centre.map((value) => value * pixelsPerMm);
    const camera: Camera = { ...axes, pixelsPerMm, offset: [across / 2 - x, down / 2 + y, -z] };
    const buffer = render(tile, bodies, camera, size[2] * pixelsPerMm);
    drawTriad(tile, axes, text);
    write(tile, label, [text, 1.3 * text], fitted(label, across));
    tile.ink(INK);
    if (marks.length) drawMarks(tile, buffer, camera, marks, text);
    if (index % columns < columns - 1) tile.stroke([across - 0.5, 0], [across - 0.5, down], 1);
    tile.stroke([0, down - 0.5], [across, down - 0.5], 1);
    tile.ink(RULE);
    sheet.paste(tile, across * (index % columns), down * Math.floor(index / columns));
  });
  write(sheet, caption, [width / 2, height - footer / 2], fitted(caption, width), 0.5);
  sheet.ink(INK);
  return sheet;
}
