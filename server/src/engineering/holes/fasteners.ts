import { MM_PER_UNIT } from "#protocol/units";

export const FITS = ["close", "normal", "loose"] as const;

/** A screw size, in millimetres. */
export interface Fastener {
  callout: string;
  major: number;
  pitch: number;
  tapDrill: number;
  clearance: Record<(typeof FITS)[number], number>;
  /** For a socket head cap screw. */
  counterbore: { diameter: number; depth: number };
  /** For a flat socket head, where the size has one. */
  countersink: { diameter?: number; angle: number };
}

/** Major diameter; close, normal and loose clearance; counterbore; countersink; then each pitch with its tap drill. */
type Row = [number, [number, number, number], number, number | undefined, ...[number, number][]];

/** ISO 261 pitches, ISO 2306 drills, ISO 273 clearances, DIN 974-1 counterbores, ISO 10642 and ISO 15065 countersinks. */
const METRIC: Row[] = [
  [1.6, [1.7, 1.8, 2], 3.5, 3.6, [0.35, 1.25]],
  [2, [2.2, 2.4, 2.6], 4.4, 4.4, [0.4, 1.6], [0.25, 1.75]],
  [2.5, [2.7, 2.9, 3.1], 5.5, 5.5, [0.45, 2.05], [0.35, 2.15]],
  [3, [3.2, 3.4, 3.6], 6.5, 6.72, [0.5, 2.5], [0.35, 2.65]],
  [4, [4.3, 4.5, 4.8], 8, 8.96, [0.7, 3.3], [0.5, 3.5]],
  [5, [5.3, 5.5, 5.8], 10, 11.2, [0.8, 4.2], [0.5, 4.5]],
  [6, [6.4, 6.6, 7], 11, 13.44, [1, 5], [0.75, 5.2]],
  [8, [8.4, 9, 10], 15, 17.92, [1.25, 6.8], [1, 7], [0.75, 7.2]],
  [10, [10.5, 11, 12], 18, 22.4, [1.5, 8.5], [1.25, 8.8], [1, 9], [0.75, 9.2]],
  [12, [13, 13.5, 14.5], 20, 26.88, [1.75, 10.2], [1.5, 10.5], [1.25, 10.8], [1, 11]],
  [14, [15, 15.5, 16.5], 24, 30.8, [2, 12], [1.5, 12.5], [1.25, 12.8], [1, 13]],
  [16, [17, 17.5, 18.5], 26, 33.6, [2, 14], [1.5, 14.5], [1, 15]],
  [20, [21, 22, 24], 33, 40.32, [2.5, 17.5], [2, 18], [1.5, 18.5], [1, 19]],
  [24, [25, 26, 28], 40, undefined, [3, 21], [2, 22], [1.5, 22.5]],
  [30, [31, 33, 35], 50, undefined, [3.5, 26.5], [2, 28], [1.5, 28.5]],
];

/** In inches and threads per inch, UNC then UNF. ASME B18.2.8 clearances; ASME B18.3 counterbores and countersinks. */
const UNIFIED: Record<string, Row> = {
  "#2": [0.086, [0.094, 0.102, 0.116], 3 / 16, 0.197, [56, 0.07], [64, 0.07]],
  "#4": [0.112, [0.12, 0.128, 0.144], 7 / 32, 0.255, [40, 0.089], [48, 0.0935]],
  "#6": [0.138, [0.154, 0.17, 0.185], 9 / 32, 0.307, [32, 0.1065], [40, 0.113]],
  "#8": [0.164, [0.18, 0.196, 0.213], 5 / 16, 0.359, [32, 0.136], [36, 0.136]],
  "#10": [0.19, [0.206, 0.221, 0.238], 3 / 8, 0.411, [24, 0.1495], [32, 0.159]],
  "1/4": [1 / 4, [17 / 64, 9 / 32, 19 / 64], 7 / 16, 0.531, [20, 0.201], [28, 0.213]],
  "5/16": [5 / 16, [21 / 64, 11 / 32, 23 / 64], 17 / 32, 0.656, [18, 0.257], [24, 0.272]],
  "3/8": [3 / 8, [25 / 64, 13 / 32, 27 / 64], 5 / 8, 0.781, [16, 5 / 16], [24, 0.332]],
  "7/16": [7 / 16, [29 / 64, 15 / 32, 31 / 64], 23 / 32, 0.844, [14, 0.368], [20, 25 / 64]],
  "1/2": [1 / 2, [17 / 32, 9 / 16, 39 / 64], 13 / 16, 0.938, [13, 27 / 64], [20, 29 / 64]],
  "5/8": [5 / 8, [21 / 32, 11 / 16, 47 / 64], 1, 1.188, [11, 17 / 32], [18, 37 / 64]],
  "3/4": [3 / 4, [25 / 32, 13 / 16, 29 / 32], 19 / 16, 1.438, [10, 21 / 32], [16, 11 / 16]],
  "1": [1, [33 / 32, 35 / 32, 37 / 32], 13 / 8, 1.938, [8, 7 / 8], [12, 59 / 64]],
};

function fromRow([major, clearances, counterbore, countersink]: Row, mm: number, sunkBy: number, angle: number) {
  const [close, normal, loose] = clearances.map((each) => each * mm);
  return {
    major: major * mm,
    clearance: { close, normal, loose },
    counterbore: { diameter: counterbore * mm, depth: major * mm + sunkBy },
    countersink: { diameter: countersink && countersink * mm, angle },
  };
}

function metric(size: number, wanted: number | undefined): Fastener | string {
  const row = METRIC.find(([major]) => major === size);
  if (!row) return `The metric sizes are ${METRIC.map(([major]) => `M${major}`).join(", ")}.`;
  const [, , , , ...threads] = row;
  const [pitch, tapDrill] = threads.find(([each]) => each === (wanted ?? each)) ?? [];
  if (!pitch || !tapDrill) return `M${size} comes in pitches of ${threads.map(([each]) => each).join(", ")}.`;
  const sunkBy = size <= 6 ? 0.4 : size <= 20 ? 0.6 : size <= 27 ? 0.8 : 1;
  return { callout: `M${size}x${pitch}`, pitch, tapDrill, ...fromRow(row, 1, sunkBy, 90) };
}

function unified(size: string, wanted: number | undefined, series: string | undefined): Fastener | string {
  const name = [size, `#${size}`].find((each) => Object.hasOwn(UNIFIED, each));
  if (!name) return `The Unified sizes are ${Object.keys(UNIFIED).join(", ")}.`;
  const [, , , , ...rows] = UNIFIED[name];
  const threads = rows.map(([perInch, drill], index) => ({ perInch, drill, series: index ? "UNF" : "UNC" }));
  const found = threads.find(
    (each) => each.perInch === (wanted ?? each.perInch) && each.series === (series ?? each.series),
  );
  if (!found)
    return `${name} comes as ${threads.map((each) => `${name}-${each.perInch} ${each.series}`).join(" and ")}.`;
  const inch = MM_PER_UNIT.in;
  const thread = {
    callout: `${name}-${found.perInch} ${found.series}`,
    pitch: inch / found.perInch,
    tapDrill: found.drill * inch,
  };
  return { ...thread, ...fromRow(UNIFIED[name], inch, 0, 82) };
}

/** The size that a callout names as people type it, with the coarse pitch unless it gives one; or else why not. */
export function fastenerFor(callout: string): Fastener | string {
  const text = callout
    .toUpperCase()
    .replace(/["”″]|INCH|IN\b/g, " ")
    .replace(/^\s*NO\.?/, "#")
    .replaceAll(",", ".")
    .replace(/[X×*–]/g, "-")
    .trim();
  const iso = /^M\s*([\d.]+)(?:\s*-\s*([\d.]+))?(?:\s*-\s*\d[GH])?$/.exec(text);
  if (iso) return metric(Number(iso[1]), iso[2] === undefined ? undefined : Number(iso[2]));
  // A bare number could be millimetres or a number size, so it needs its # or its threads per inch.
  const un = /^(#\s*\d+|\d+\/\d+|\d+(?=\s*-))(?:\s*-\s*(\d+))?\s*(UNC|UNF)?(?:\s*-?\s*\d[AB])?$/.exec(text);
  if (un) return unified(un[1].replace(/\s/g, ""), un[2] === undefined ? undefined : Number(un[2]), un[3]);
  return "Write it as M6, M8x1, #10-32 or 1/4-20.";
}
