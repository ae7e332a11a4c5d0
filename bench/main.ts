import { readdirSync } from "node:fs";
import { cleanUp, type Row } from "./kit.ts";

/** Every file here that exports `run` is a subject. `npm run bench -- startup plates` runs only those. */
const files = readdirSync(new URL(".", import.meta.url)).filter(
  (name) => name.endsWith(".ts") && !["main.ts", "kit.ts"].includes(name),
);
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !files.includes(`${name}.ts`));
if (unknown) throw new Error(`There is no subject "${unknown}". There are: ${files.join(", ").replaceAll(".ts", "")}.`);

const figure = (value: number): string => String(Number(value.toPrecision(3)));

function line({ name, value, baseline, unit = "ms", goal }: Row): string {
  const faster = goal !== undefined && goal < 1;
  const ratio = faster ? `${figure(baseline / value)} times as fast` : figure(value / baseline);
  const aim =
    goal === undefined
      ? ""
      : `${faster ? `at least ${figure(1 / goal)}` : `at most ${goal}`}: ${value / baseline <= goal ? "met" : "MISSED"}`;
  return `| ${name} | ${figure(value)} ${unit} | ${figure(baseline)} ${unit} | ${ratio} | ${aim} |`;
}

console.log("| Measure | cadrelay | Baseline | Ratio | Goal |\n|---|---|---|---|---|");
for (const file of asked.length ? asked.map((name) => `${name}.ts`) : files) {
  const subject: { run(): Promise<Row[]> } = await import(`./${file}`);
  for (const row of await subject.run().finally(cleanUp)) console.log(line(row));
}
