/** Wraps the browser's storage, which may be forbidden, be full, or hold what another release wrote. */

type Area = "localStorage" | "sessionStorage";

const PREFIX = "rulebook:";

export function stored(key: string, area: Area = "localStorage"): unknown {
  try {
    const raw = window[area].getItem(PREFIX + key);
    return raw === null ? undefined : JSON.parse(raw);
  } catch {
    return undefined;
  }
}

/** Returns whether the browser stored the value. A value of undefined removes the key. */
export function store(key: string, value: unknown, area: Area = "localStorage"): boolean {
  try {
    if (value === undefined) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function storedKeys(start: string, area: Area = "localStorage"): string[] {
  try {
    const keys = Object.keys(window[area]).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length)).sort();
  } catch {
    return [];
  }
}

/** Calls `changed` for each key that another tab changes. A key of null means that the storage was cleared. */
export function watchStorage(changed: (key: string | null) => void, signal: AbortSignal): void {
  const listener = ({ key }: StorageEvent): void => {
    if (key === null || key.startsWith(PREFIX)) changed(key?.slice(PREFIX.length) ?? null);
  };
  window.addEventListener("storage", listener, { signal });
}

/** Makes a name that no other tab or browser will choose. */
export function randomName(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((number) => number.toString(36)).join("");
}

/** Stores a choice that this tab keeps through a reload, and that a new tab starts from. */
export function remember(key: string, value: unknown): void {
  store(key, value, "sessionStorage");
  store(key, value);
}

export function remembered(key: string): unknown {
  return stored(key, "sessionStorage") ?? stored(key);
}
