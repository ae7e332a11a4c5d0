import type { RuleName, RuleSet } from "./rules.ts";
import { EQUAL_MM } from "./walls.ts";

/** `thickness` is that of the stock. */
export const limitOf = ({ rules }: RuleSet, name: RuleName, thickness: number): number =>
  rules[name].level === "off" ? 0 : Math.max(rules[name].limit, (rules[name].per_thickness ?? 0) * thickness);

export const edgeLimitOf = ({ rules }: RuleSet, diameter: number, thickness: number): number =>
  Math.max(rules.hole_to_edge.limit * diameter, (rules.hole_to_edge.per_thickness ?? 0) * thickness);

export const isFastener = (set: RuleSet, diameter: number): boolean => diameter <= set.fastener_max_mm + EQUAL_MM;
