// Small things that outlast a reload. A browser may refuse these altogether, and the page then only forgets.

const PREFIX = "schedlab.";

function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** What this tab remembered or, in a new one, what any did last. */
export const recall = (key: string) =>
  attempt(() => sessionStorage.getItem(PREFIX + key) ?? localStorage.getItem(PREFIX + key) ?? undefined);

export function remember(key: string, value: string) {
  attempt(() => {
    sessionStorage.setItem(PREFIX + key, value);
    localStorage.setItem(PREFIX + key, value);
  });
}

// A closing page cannot wait for the database, but these are written at once.
const UNSAVED = `${PREFIX}unsaved.`;

export const leaveBehind = (key: string, value: object) =>
  attempt(() => {
    localStorage.setItem(UNSAVED + key, JSON.stringify(value));
    return true;
  }) ?? false;

export const clearAway = (key: string) => attempt(() => localStorage.removeItem(UNSAVED + key));

export const leftBehind = <T>() =>
  (attempt(() => Object.entries<string>(localStorage)) ?? []).flatMap(([key, json]) => {
    const value = key.startsWith(UNSAVED) && attempt((): T => JSON.parse(json));
    return value ? [{ key: key.slice(UNSAVED.length), value }] : [];
  });
