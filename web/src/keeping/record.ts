// Stores where a tab stands: its work, the versions to undo and its settings. A tab that is reloaded
// has its own record. A new one starts from a copy of that of the tab whose work was last changed.
import { adopt, retryRefused, type Earlier } from "./earlier.ts";
import { mergeMarks } from "./marks.ts";
import { migrated, type FirstRecord } from "./migration.ts";
import { isSameWork, type Piecework, type Version } from "./piecework.ts";
import { settingsIn, type Settings } from "./settings.ts";
import { read, removeShared, write, type Area } from "./storage.ts";

export type Tab = Settings & {
  work: Piecework;
  /** In both, the nearest version comes first. */
  past: Version[];
  future: Version[];
};

export type TabRecord = Partial<Settings> &
  Pick<Tab, "work" | "past" | "future"> & {
    version: 2;
    /** Earlier work that has no key of its own yet, since the storage was full or of the first format. */
    unlisted: Omit<Earlier, "key">[];
  };

const KEY = "bezzel-playground-1";
/** The most characters for each list in a record, so that such lists leave room for the work itself. */
const LIST_BUDGET = 200_000;

/** As many of the first items as fit in the budget. */
function affordable<T>(items: T[]): T[] {
  let size = 0;
  for (const [place, item] of items.entries()) {
    size += JSON.stringify(item).length;
    if (size > LIST_BUDGET) return items.slice(0, place);
  }
  return items;
}

/** Reads a record, and moves what it alone holds to the lists that all tabs share. */
function takeRecord(area: Area): TabRecord | null {
  const stored = read<TabRecord | FirstRecord>(area, KEY);
  if (!stored) return null;
  try {
    const record = stored.version === 2 ? stored : migrated(stored);
    if (typeof record.work.text !== "string") return null;
    for (const entry of record.unlisted) adopt(entry);
    mergeMarks(record.done ?? []);
    return record;
  } catch {
    // It is damaged.
    return null;
  }
}

export function loadTab(): Tab | null {
  const own = takeRecord("sessionStorage");
  const latest = takeRecord("localStorage");
  const record = own ?? latest;
  if (!record) return null;
  return { ...settingsIn(record), work: record.work, past: record.past, future: record.future };
}

/** Whether a reload would bring this work back. */
export function outlastsReload(work: Piecework): boolean {
  const record = takeRecord("sessionStorage");
  return !!record && isSameWork(record.work, work);
}

/** It may hold earlier work that there was no other room for. */
export function deleteLatestRecord() {
  removeShared(KEY);
}

function writeRecord(area: Area, record: TabRecord): boolean {
  if (write(area, KEY, record)) return true;
  return write(area, KEY, { ...record, past: [], future: [], solved: null, solvedBefore: [] });
}

/** Gives false if the browser has refused some of the visitor's work. */
export function saveTab(tab: Tab, hasNewWork: boolean): boolean {
  const latest = takeRecord("localStorage");
  const refused = retryRefused();
  const record: TabRecord = {
    version: 2,
    ...settingsIn(tab),
    solvedBefore: affordable(tab.solvedBefore),
    work: tab.work,
    past: affordable(tab.past),
    future: affordable(tab.future),
    unlisted: refused.filter(({ work }) => !isSameWork(work, tab.work)),
  };
  const isOwnStored = writeRecord("sessionStorage", record);
  // A mere look around in an older tab does not make it the one that a new tab starts from.
  const isLatest = hasNewWork || !latest || isSameWork(latest.work, tab.work);
  const isSharedStored = !isLatest || writeRecord("localStorage", record);
  return isOwnStored && isSharedStored && refused.length === 0;
}
