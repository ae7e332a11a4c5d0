import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { rubies } from "../scripts/ruby.ts";

interface Member {
  owner: string;
  kind: string;
  name: string;
  least?: number;
  most?: number | null;
}

const EXTENSION = "extensions/sketchup-ruby";
const TABLE = readFileSync(join(process.env.CADRELAY_SHARED ?? "", "api", "sketchup-api.tsv"), "utf8")
  .split("\n")
  .map((line) => line.split("\t"))
  .map(([owner, kind, name, parameters, base, since]) => ({
    owner,
    kind,
    name,
    parameters,
    base,
    since: Number(since),
  }));

/** Shorter calls that the table leaves out, although the vendor's text or examples have them. */
const SHORTER: Record<string, number> = {
  "Sketchup::Entities#add_text": 2,
  "Sketchup::Materials#add": 0,
  "Sketchup::Model#save_copy": 1,
  "Sketchup::Page#update": 0,
};
/** The table gives the release of the newest overload. The one that the stand-in has is from SketchUp 6. */
const OLDER = ["position_material"];

const classRow = (owner: string) => TABLE.find((row) => row.owner === owner && ["class", "module"].includes(row.kind));
const lineage = (owner?: string): string[] => (owner ? [owner, ...lineage(classRow(owner)?.base)] : ["Object"]);

function counts(parameters: string): [number, number] {
  const list = parameters.split(", ").filter((each) => each && !each.startsWith("&"));
  const positional = list.filter((each) => !/^\w+:|^\*\*/.test(each));
  const least = positional.filter((each) => !/=|^\*|^\.\.\./.test(each)).length;
  return [least, positional.some((each) => /^\*|^\.\.\./.test(each)) ? Infinity : positional.length];
}

/** Says what is wrong with a member of the stand-in for that version of SketchUp, if anything. */
function fault(member: Member, version: number): string | undefined {
  const { owner, kind, name } = member;
  const owners = [...lineage(owner), ...(owner === "Length" ? ["Numeric"] : [])];
  const rows = TABLE.filter((row) => owners.includes(row.owner) && row.kind === kind && row.name === name);
  if (rows.length === 0) return "is not in the table";
  if (rows.every((row) => row.since > version) && !OLDER.includes(name)) return `is newer than ${version}`;
  if (kind === "constant") return undefined;
  const overloads = rows.map((row) => counts(row.parameters));
  const least = SHORTER[`${owner}#${name}`] ?? Math.min(...overloads.map(([count]) => count));
  const most = Math.max(...overloads.map(([, count]) => count));
  // A method that takes any number chooses among overloads itself.
  if (member.most === null) return rows.length > 1 || most === Infinity ? undefined : "has no overloads";
  const fits = member.least === least && (member.most === most || most === Infinity || OLDER.includes(name));
  return fits ? undefined : `takes ${member.least} to ${member.most} arguments, not ${least} to ${most}`;
}

test.each([
  [{ owner: "Sketchup::Model", kind: "method", name: "undo", least: 0, most: 0 }, "is not in the table"],
  [{ owner: "Sketchup::Entities", kind: "method", name: "subtract", least: 1, most: 1 }, "is not in the table"],
  [{ owner: "Sketchup::Entities", kind: "method", name: "build", least: 0, most: 0 }, "is newer than 2021"],
  [
    { owner: "Sketchup::Face", kind: "method", name: "pushpull", least: 1, most: 3 },
    "takes 1 to 3 arguments, not 1 to 2",
  ],
])("a false member is found: %o", (member, expected) => {
  expect(fault(member, 2021)).toBe(expected);
});

test("the extension never reaches into the stand-in", () => {
  const files = readdirSync(`${EXTENSION}/src`, { recursive: true, encoding: "utf8" }).filter((file) =>
    file.endsWith(".rb"),
  );
  const prying = /StandIn|instance_variable_|instance_eval|instance_exec|\.send\b|__send__/;
  expect(files.length).toBeGreaterThan(1);
  expect(files.filter((file) => prying.test(readFileSync(`${EXTENSION}/src/${file}`, "utf8")))).toEqual([]);
});

describe.each(rubies())("the SketchUp stand-in in Ruby $version", ({ path }) => {
  const found = JSON.parse(execFileSync(path, [`${EXTENSION}/stand-in/checks/members.rb`], { encoding: "utf8" }));

  test("has only the vendor's classes, on the vendor's bases", () => {
    const wrong = Object.entries(found.owners).filter(([owner, base]) => {
      const row = classRow(owner);
      // Length has not been a Float since 2015, whatever the table says.
      return !row || row.since > found.version || (owner !== "Length" && (row.base || "Object") !== (base ?? "Object"));
    });
    expect(wrong).toEqual([]);
  });

  test("has only the vendor's members of its version, with as many parameters", () => {
    const arithmetic = /^([-+*/%]|\*\*|-@|abs|round|floor|ceil|to_i|coerce|(finite|nan|infinite|zero)\?)$/;
    const members = (found.members as Member[]).filter(
      ({ owner, name }) => name !== "CADRELAY_STAND_IN" && !(owner === "Length" && arithmetic.test(name)),
    );
    expect(members.length).toBeGreaterThan(1000);
    const faults = members.map((member) => [`${member.owner}#${member.name}`, fault(member, found.version)]);
    expect(faults.filter(([, problem]) => problem).map((pair) => pair.join(" "))).toEqual([]);
  });

  test("has each method that the extension calls, unless the extension asks for it first", () => {
    const asked = found.version < 2022 ? ["build", "texture_positioned?"] : [];
    expect(found.unknown_calls.filter((name: string) => !asked.includes(name))).toEqual([]);
  });
});
