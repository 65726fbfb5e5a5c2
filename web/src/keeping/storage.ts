// The browser's storage, which may be full, forbidden or damaged. Nothing here throws.

/** All tabs share `localStorage`. Each has a `sessionStorage` of its own, which outlasts a reload. */
export type Area = "localStorage" | "sessionStorage";

export function read<T>(area: Area, key: string): T | null {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** Gives false if the browser refuses. */
export function write(area: Area, key: string, value: unknown): boolean {
  try {
    window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function removeShared(key: string) {
  try {
    localStorage.removeItem(key);
  } catch {
    // Storage that is forbidden holds nothing.
  }
}

export function sharedKeys(prefix: string): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}
