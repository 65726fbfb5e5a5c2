// Which of the lesson's exercises are solved. Each mark has a key of its own, so tabs only add to them.
import { sharedKeys, write } from "./storage.ts";

const PREFIX = "bezzel-playground-solved ";

/** Stores the marks that this page has, and gives them together with those of all other pages. */
export function mergeMarks(own: string[]): string[] {
  const stored = sharedKeys(PREFIX).map((key) => key.slice(PREFIX.length));
  for (const key of own) {
    if (!stored.includes(key)) write("localStorage", PREFIX + key, true);
  }
  return [...new Set([...own, ...stored])];
}
