/** The browser's storage, which may be forbidden, full, or hold what another release wrote. */

type Area = "localStorage" | "sessionStorage";

const PREFIX = "rulebook:";

/** What is stored under a key, as it was written. */
export function rawStored(key: string, area: Area = "localStorage"): string | null {
  try {
    return window[area].getItem(PREFIX + key);
  } catch {
    return null;
  }
}

export function parsed(raw: string | null): unknown {
  try {
    return raw === null ? undefined : JSON.parse(raw);
  } catch {
    return undefined;
  }
}

export function stored(key: string, area?: Area): unknown {
  return parsed(rawStored(key, area));
}

/** With no value, the key is removed. It tells whether the browser took it. */
export function store(key: string, value: unknown, area: Area = "localStorage"): boolean {
  try {
    if (value === undefined) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function storedKeys(start: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length)).sort();
  } catch {
    return [];
  }
}

/** Tells of each key that another tab changes, with what that tab replaced. A key of null means all of them. */
export function watchStorage(
  changed: (key: string | null, replaced: string | null) => void,
  signal: AbortSignal,
): void {
  const listener = ({ key, oldValue }: StorageEvent): void => {
    if (key === null || key.startsWith(PREFIX)) changed(key?.slice(PREFIX.length) ?? null, oldValue);
  };
  window.addEventListener("storage", listener, { signal });
}

/** A choice that this tab keeps through a reload, and that a new tab starts from. */
export function remember(key: string, value: unknown): void {
  store(key, value, "sessionStorage");
  store(key, value);
}

export function remembered(key: string): unknown {
  return stored(key, "sessionStorage") ?? stored(key);
}
