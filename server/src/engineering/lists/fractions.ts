import { MM_PER_UNIT } from "#protocol/units";

const PARTS = 64;
/** Half a thousandth of an inch. */
const EXACT_INCHES = 0.0005;

/** Inches to the nearest 64th, as in `23 5/8"`. A `~` comes first where the size is not exactly that. */
export function inchFraction(mm: number): string {
  const inches = mm / MM_PER_UNIT.in;
  const count = Math.round(inches * PARTS);
  let [above, below] = [count % PARTS, PARTS];
  while (above && above % 2 === 0) [above, below] = [above / 2, below / 2];
  const whole = Math.floor(count / PARTS);
  const text = [whole || (above ? "" : "0"), above ? `${above}/${below}` : ""].join(" ").trim();
  return `${Math.abs(inches - count / PARTS) > EXACT_INCHES ? "~" : ""}${text}"`;
}
