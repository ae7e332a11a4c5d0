import type { Vec3 } from "#protocol/vector";

/** Red, green and blue in sRGB, from 0 to 255. */
export type Colour = Vec3;

export const INK: Colour = [28, 32, 40];
export const PAPER: Colour = [255, 255, 255];
export const RULE: Colour = [200, 204, 210];
export const ALERT: Colour = [214, 30, 30];
export const UNPAINTED: Colour = [186, 200, 216];
export const CUT: Colour = [255, 196, 140];
export const CURVE: Colour = [20, 70, 170];
export const AXIS_COLOURS: Colour[] = [
  [205, 45, 45],
  [25, 145, 60],
  [40, 100, 225],
];

/** A face's brightness is AMBIENT plus LIGHT times its normal, taken along right, up and towards the eye. */
export const AMBIENT = 0.66;
export const LIGHT: Vec3 = [-0.12, 0.2, 0.3];

export const mix = (a: Colour, b: Colour, share: number): Colour =>
  a.map((value, channel) => value + share * (b[channel] - value)) as Colour;
