import { radians, type Vec2 } from "#protocol/vector";

export interface Grid {
  columns: number;
  rows: number;
  pitch: number;
  /** Between rows, where that differs. */
  row_pitch?: number;
}

export function gridPoints({ columns, rows, pitch, row_pitch = pitch }: Grid): Vec2[] {
  const places = (count: number, step: number): number[] =>
    Array.from({ length: count }, (_, i) => (i - (count - 1) / 2) * step);
  return places(columns, pitch).flatMap((across) => places(rows, row_pitch).map((up): Vec2 => [across, up]));
}

export function boltCircle(diameter: number, count: number, startDegrees: number): Vec2[] {
  return Array.from({ length: count }, (_, i): Vec2 => {
    const angle = radians(startDegrees + (360 * i) / count);
    return [(diameter / 2) * Math.cos(angle), (diameter / 2) * Math.sin(angle)];
  });
}
