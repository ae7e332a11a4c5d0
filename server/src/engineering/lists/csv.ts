import { stringify } from "csv-stringify/sync";

/** Excel reads UTF-8 only after a byte order mark, and would run a cell that starts like a formula. */
export const csvOf = (header: string[], rows: unknown[][]): string =>
  stringify([header, ...rows], {
    bom: true,
    escape_formulas: true,
    record_delimiter: "windows",
    quoted_match: /[\r\n;]/,
  });
