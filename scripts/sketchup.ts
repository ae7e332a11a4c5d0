import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { newestRuby } from "./ruby.ts";

export interface SketchUp {
  pid: number;
  /** Runs Ruby on the UI thread, as the user would, and gives its value. */
  user<T = unknown>(code: string): Promise<T>;
  /** `freeze` or `thaw`. */
  order(word: string): void;
  quit(): Promise<void>;
}

/** Starts the real extension on the stand-in for SketchUp's API. */
export async function startSketchUp(env: Record<string, string>, ruby = newestRuby() as string): Promise<SketchUp> {
  const child = spawn(ruby, ["extensions/sketchup-ruby/stand-in/main.rb"], {
    env: { ...process.env, ...env },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const ended = once(child, "close");
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const order = (line: string): void => void child.stdin.write(`${line}\n`);
  if ((await lines.next()).value !== "ready") throw new Error("The stand-in did not start.");
  return {
    pid: child.pid as number,
    order,
    async user(code) {
      order(`user ${JSON.stringify(code)}`);
      const { value, error } = JSON.parse((await lines.next()).value);
      if (error) throw new Error(error);
      return value;
    },
    async quit() {
      child.stdin.on("error", () => {}).end();
      await ended;
    },
  };
}
