import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";

const MAX_CHARACTERS = 16_000_000;
const KEY_CHARACTERS = 200;

const answers = new LRUCache<string, string>({
  maxSize: MAX_CHARACTERS,
  sizeCalculation: (text) => text.length + KEY_CHARACTERS,
});

/**
 * The plain data that `work` gives, or gave lately for the same question. A batch is rehearsed before it runs, and a
 * model is pictured after each change. The question must hold all that the answer depends on, and hold geometry as its
 * text, never by an id: then no answer can be stale. A failure is not remembered.
 */
export function remembered<T extends object>(question: unknown[], work: () => T): T {
  const key = createHash("sha256").update(JSON.stringify(question)).digest("base64");
  const known = answers.get(key);
  if (known) return JSON.parse(known);
  const answer = work();
  answers.set(key, JSON.stringify(answer));
  return answer;
}
