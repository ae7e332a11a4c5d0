import * as z from "zod";
import { MAX_LIST, size } from "../arguments.ts";

export const holeGrid = z
  .strictObject({ columns: z.int().min(1), rows: z.int().min(1), pitch: size, row_pitch: size.optional() })
  .refine(({ columns, rows }) => columns * rows <= MAX_LIST, `can have at most ${MAX_LIST} holes`);
