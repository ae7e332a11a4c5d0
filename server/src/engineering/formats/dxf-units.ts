import type { LengthUnit } from "#protocol/entities";

const SURVEY_FOOT = 1_200_000 / 3937;

/** Millimetres in one unit, by the value of $INSUNITS. */
export const MM_PER_INSUNIT: Record<number, number | undefined> = {
  1: 25.4,
  2: 304.8,
  3: 1_609_344,
  4: 1,
  5: 10,
  6: 1000,
  7: 1e6,
  8: 25.4e-6,
  9: 0.0254,
  10: 914.4,
  11: 1e-7,
  12: 1e-6,
  13: 1e-3,
  14: 100,
  15: 1e4,
  16: 1e5,
  21: SURVEY_FOOT,
  22: SURVEY_FOOT / 12,
  23: SURVEY_FOOT * 3,
  24: SURVEY_FOOT * 5280,
};

export const INSUNITS: Record<LengthUnit, number> = { in: 1, ft: 2, mm: 4, cm: 5, m: 6 };
