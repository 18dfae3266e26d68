// The browser's storage, which may be blocked or full. Every key starts with PREFIX.

const PREFIX = "hanbun:";
export const STORAGE_EVENT = "hanbun-storage";

function attempt(work, fallback) {
  try {
    return work();
  } catch {
    return fallback;
  }
}

export function readStored(prefixes) {
  const wanted = (key) => prefixes.some((prefix) => key.startsWith(PREFIX + prefix));
  const entries = () =>
    Object.keys(localStorage)
      .filter(wanted)
      .sort()
      .map((key) => [key.slice(PREFIX.length), localStorage.getItem(key)]);
  return Object.fromEntries(attempt(entries, []));
}

// Returns whether it all was written. Removals come last, so a failed write loses nothing.
export function writeStored(saves) {
  return attempt(() => {
    const entries = Object.entries(saves);
    for (const [key, value] of entries) if (value !== null) localStorage.setItem(PREFIX + key, value);
    for (const [key, value] of entries) if (value === null) localStorage.removeItem(PREFIX + key);
    return true;
  }, false);
}

export const canStore = () => writeStored({ probe: "" }) && writeStored({ probe: null });

// What this tab remembers of a panel: its state, and the taps that Python has yet to answer.
export function readTab(panel) {
  const key = `${PREFIX}tab:1:${panel}`;
  const saved = history.state?.[key] ?? attempt(() => JSON.parse(sessionStorage.getItem(key)), null);
  const taps = Array.isArray(saved?.taps) ? saved.taps.filter((tap) => tap?.kind === "tap") : [];
  return { state: typeof saved?.state === "string" ? saved.state : "", taps };
}

export function writeTab(panel, saved) {
  const key = `${PREFIX}tab:1:${panel}`;
  const written = attempt(() => sessionStorage.setItem(key, JSON.stringify(saved)) ?? true, false);
  // Where storage is blocked or full, the tab's history entry still outlives a reload.
  if (!written || history.state?.[key]) {
    attempt(() => history.replaceState({ ...history.state, [key]: written ? null : saved }, ""));
  }
}
