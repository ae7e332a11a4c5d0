import { spawnSync } from "node:child_process";

const cwd = "extensions/sketchup-ruby";
const shell = process.platform === "win32";
const works = (command: string, ...args: string[]) => spawnSync(command, args, { cwd, shell }).status === 0;

function rubocop(...args: string[]): void {
  if (spawnSync("rubocop", args, { cwd, shell, stdio: "inherit" }).status !== 0) process.exitCode = 1;
}

if (!works("rubocop", "--version")) {
  console.error("RuboCop is missing. Run: gem install rubocop rubocop-sketchup");
  process.exit(1);
}

rubocop(...process.argv.slice(2));
if (works("rubocop", "--require", "rubocop-sketchup", "--version"))
  rubocop("--config", "stand-in/sketchup-cops.yml", "src");
else console.log("SketchUp's own cops were not run, since the gem rubocop-sketchup is not installed.");
