import { rounded } from "#protocol/units";
import type { Vec3 } from "#protocol/vector";
import type { RuleName } from "./rules.ts";

/** One place that breaks a rule. */
export interface Breach {
  measured: number;
  limit: number;
  at: Vec3;
  /** The diameter of the hole concerned. */
  diameter?: number;
}

/** The places that break one rule by the same amount. */
export interface Finding {
  rule: RuleName | "not_solid";
  message: string;
  measured: number | null;
  limit: number | null;
  at: Vec3;
  count: number;
  /** Some of the other places. */
  also_at?: Vec3[];
  /** In a group: the member's name. */
  entity?: string;
}

const MAX_FINDINGS_PER_RULE = 4;
const MAX_OTHER_PLACES = 7;

type Wording = (measured: string, limit: string, diameter: string) => string;

const WORDING: Record<RuleName, Wording> = {
  min_wall: (measured, limit) => `A wall is ${measured} mm thick; it needs ${limit} mm`,
  hole_to_edge: (measured, limit, diameter) =>
    `The rim of a ${diameter} mm hole is ${measured} mm from the edge; it needs ${limit} mm`,
  fillet: (measured, limit) => `A radius of ${measured} mm is below the least that can be cut, ${limit} mm`,
  inside_radius: (measured, limit) => `An inside radius of ${measured} mm needs a small cutter; prefer ${limit} mm`,
  sharp_inside_corner: () => "A rotating cutter cannot leave this inside corner sharp; round or relieve it",
  knife_edge: (measured, limit) => `An edge closes to ${measured} degrees and will be fragile; it needs ${limit}`,
  small_hole: (measured, limit) => `A hole is ${measured} mm across; it needs ${limit} mm`,
  hole_depth: (measured, limit, diameter) =>
    `A ${diameter} mm hole is ${measured} diameters deep; the limit is ${limit}`,
  flat_profile: (measured) => `A face ${measured} mm inside the sheet cannot be made by cutting straight through`,
};

export const placeOf = (point: Vec3): Vec3 => point.map((value) => rounded(value, 2)) as Vec3;

/** Groups like breaches, the worst first. The last finding stands for all that the cap leaves out. */
export function findingsOf(rule: RuleName, breaches: Breach[]): Finding[] {
  const excess = ({ measured, limit }: Breach): number => Math.abs(measured - limit) / (limit || 1);
  const groups = new Map<string, Breach[]>();
  for (const breach of breaches.toSorted((a, b) => excess(b) - excess(a))) {
    const key = [breach.measured, breach.limit, breach.diameter ?? 0].map((value) => value.toFixed(2)).join();
    const group = groups.get(key);
    if (group) group.push(breach);
    else groups.set(key, [breach]);
  }
  const all = [...groups.values()];
  return all.slice(0, MAX_FINDINGS_PER_RULE).map((group, index) => {
    const milder = index === MAX_FINDINGS_PER_RULE - 1 ? all.slice(index + 1).flat() : [];
    const [worst, ...others] = [...group, ...milder];
    // A value that only just fails must not be shown as equal to its limit.
    const decimals = worst.limit > 0 && worst.measured.toFixed(2) === worst.limit.toFixed(2) ? 3 : 2;
    const [measured, limit, diameter] = [worst.measured, worst.limit, worst.diameter ?? 0].map((value) =>
      rounded(value, decimals),
    );
    const places = others.length
      ? ` (${others.length + 1} places${milder.length ? `, ${milder.length} of them milder` : ""})`
      : "";
    const text = WORDING[rule](measured.toFixed(decimals), limit.toFixed(decimals), diameter.toFixed(2));
    return {
      rule,
      message: `${text}${places}.`,
      measured,
      limit,
      at: placeOf(worst.at),
      count: others.length + 1,
      ...(others.length && { also_at: others.slice(0, MAX_OTHER_PLACES).map(({ at }) => placeOf(at)) }),
    };
  });
}
