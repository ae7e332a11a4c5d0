import * as z from "zod";
import { invalid, quoted } from "../../relay/failure.ts";
import { blame } from "../../relay/rehearsal.ts";
import type { Fields } from "../../relay/report.ts";
import { list } from "../arguments.ts";
import { parseArguments } from "../parse.ts";
import { modellingTool, type Tool } from "../tool.ts";

/** How many steps' own findings the reply keeps. */
const MAX_DETAILS = 40;

export const build = (allTools: () => Tool[]): Tool =>
  modellingTool({
    name: "build",
    description:
      "Run many modelling tools as one transaction and one undo step: all apply or none. " +
      "Name what you make, so that later steps can use it.",
    destructive: true,
    input: { steps: list(z.strictObject({ tool: z.string(), arguments: z.record(z.string(), z.unknown()) })) },
    async plan({ steps }, plan) {
      const usable = new Map(
        allTools().flatMap((each) => (each.plan && each.name !== "build" ? [[each.name, each]] : [])),
      );
      const inherited = plan.statedUnits;
      const details: Fields[] = [];
      for (const [index, step] of steps.entries()) {
        plan.step = `Step ${index + 1} (${step.tool})`;
        try {
          const tool = usable.get(step.tool);
          if (!tool) throw invalid(`A step must be one of ${quoted([...usable.keys()])}.`);
          const { args, units, bareLengths } = parseArguments(tool.schema, step.arguments, inherited);
          const [stray] = ["host", "accept_loss", "segments"].filter((key) => key in args);
          if (stray) throw invalid(`${stray} goes on the build itself, not on a step.`);
          plan.statedUnits = units;
          plan.bareLengths ||= bareLengths;
          const fields = (await tool.plan?.(args as never, plan))?.fields ?? {};
          if (Object.values(fields).some((value) => value !== undefined)) details.push({ step: index + 1, ...fields });
        } catch (error) {
          throw blame(error, plan.step);
        }
      }
      return { fields: { steps: steps.length, details: details.length ? details.slice(0, MAX_DETAILS) : undefined } };
    },
  });
