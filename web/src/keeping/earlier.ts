// The list "Your earlier work", which all tabs share. Each entry has a key of its own, and only the
// page that made an entry ever writes it. So no tab can overwrite the work of another.
import { isSameWork, nameOf, type Piecework } from "./piecework.ts";
import { read, removeShared, sharedKeys, write } from "./storage.ts";

export type Earlier = { key: string; name: string; time: number; work: Piecework };

const PREFIX = "bezzel-playground-work ";

const newKey = () => PREFIX + crypto.getRandomValues(new Uint32Array(3)).join("-");

/** The entry that follows this page's work as it is edited. */
let draftKey = newKey();
/** The entries that the storage has refused, by their keys. They are offered all the same. */
const refused = new Map<string, Earlier>();

/** The latest first. */
function entries(): Earlier[] {
  const found = [...refused.values()];
  for (const key of sharedKeys(PREFIX)) {
    const entry = read<Earlier>("localStorage", key);
    if (typeof entry?.work?.text === "string" && !refused.has(key)) found.push(entry);
  }
  return found.sort((one, other) => other.time - one.time);
}

function store(entry: Earlier) {
  if (write("localStorage", entry.key, entry)) refused.delete(entry.key);
  else refused.set(entry.key, entry);
}

function remove(key: string) {
  refused.delete(key);
  removeShared(key);
}

/** All but this page's draft, the latest first. */
export function earlierWork(): Earlier[] {
  return entries().filter(({ key }) => key !== draftKey);
}

/** Stores the work in progress over the last draft of it. */
export function keepDraft(work: Piecework) {
  if (!work.isTouched) return;
  const others = earlierWork();
  if (others.some((other) => isSameWork(other.work, work))) {
    remove(draftKey);
    return;
  }
  // Two entries may be made within a millisecond, and must still keep their order.
  const time = Math.max(Date.now(), (others[0]?.time ?? 0) + 1);
  store({ key: draftKey, name: nameOf(work, time), time, work });
}

/** Stores the work for good. What is edited next gets another entry. */
export function keepFinal(work: Piecework) {
  keepDraft(work);
  draftKey = newKey();
}

/** Adds work that was stored in some other place, unless the list has it. */
export function adopt({ name, time, work }: Omit<Earlier, "key">) {
  if (entries().some((other) => isSameWork(other.work, work))) return;
  store({ key: newKey(), name, time, work });
}

/** Offers the storage once more what it has refused, and gives what it still refuses. */
export function retryRefused(): Earlier[] {
  for (const entry of [...refused.values()]) store(entry);
  return [...refused.values()];
}

export function deleteEarlierWork() {
  for (const { key } of earlierWork()) remove(key);
}
