// What outlasts a reload of this tab. A ROM is never put here.

/** The value of this key, or `fallback`. A browser may refuse all storage. */
export function recall<Value>(key: string, fallback: Value): Value {
  try {
    return JSON.parse(sessionStorage.getItem(`wreck ${key}`) ?? "");
  } catch {
    return fallback;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    sessionStorage.setItem(`wreck ${key}`, JSON.stringify(value));
  } catch {
    // It is still held in memory.
  }
}
