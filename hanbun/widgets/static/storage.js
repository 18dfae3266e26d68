// The browser's storage, which may be blocked or full. Each site on an origin has keys of its own.

export const STORAGE_EVENT = "hanbun-storage";
export const onOurPage = () => document.documentElement.matches(".hb-page");

// Every page of a site lies one folder down, in its language's.
const OWN = `hanbun@${onOurPage() ? new URL("..", location).pathname : "notebooks"}:`;
// Keys that don't say which site wrote them show through in every site, and are never changed.
const SHARED = "hanbun:";
const REMOVED = "";
const REVISION = `${OWN}revision`;

function attempt(work, fallback) {
  try {
    return work();
  } catch {
    return fallback;
  }
}

export function readStored(prefixes) {
  const entriesUnder = (scope) =>
    Object.keys(localStorage)
      .filter((key) => prefixes.some((prefix) => key.startsWith(scope + prefix)))
      .sort()
      .map((key) => [key.slice(scope.length), localStorage.getItem(key)]);
  const entries = new Map(attempt(() => [SHARED, OWN].flatMap(entriesUnder), []));
  return Object.fromEntries([...entries].filter(([, value]) => value !== REMOVED));
}

// An iPhone's home-screen app doesn't see what Safari saved, and so starts with nothing.
export const isEmptyApp = () => navigator.standalone === true && !Object.keys(readStored([""])).length;

// Differs after every write, so that a panel can tell what it has missed without reading it all.
export const storedRevision = () => attempt(() => localStorage.getItem(REVISION), null);

function removeStored(key) {
  if (localStorage.getItem(SHARED + key) === null) localStorage.removeItem(OWN + key);
  else localStorage.setItem(OWN + key, REMOVED);
}

let askedToPersist = false;
const WORTH_ASKING = /^(table|play|cards):/;

// Safari clears an unvisited site's storage after a week, unless it grants this. Firefox asks the
// reader, so it waits until there is a game or a card set to keep.
function askToPersist(saves) {
  if (askedToPersist || !Object.keys(saves).some((key) => saves[key] !== null && WORTH_ASKING.test(key))) return;
  askedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
}

// Returns whether it all was written. Removals come last, so a failed write loses nothing.
export function writeStored(saves) {
  askToPersist(saves);
  const written = attempt(() => {
    const entries = Object.entries(saves);
    for (const [key, value] of entries) if (value !== null) localStorage.setItem(OWN + key, value);
    for (const [key, value] of entries) if (value === null) removeStored(key);
    return true;
  }, false);
  attempt(() => localStorage.setItem(REVISION, Math.random().toFixed(9)));
  return written;
}

// Whether there is room for something the size of a saved game.
export function canStore() {
  return attempt(() => {
    localStorage.setItem(`${OWN}probe`, " ".repeat(2000));
    localStorage.removeItem(`${OWN}probe`);
    return true;
  }, false);
}

// What this tab remembers of a panel: its state, the taps that Python has yet to answer, and
// whether its last save failed.
export function readTab(panel) {
  const read = (key) => history.state?.[key] ?? attempt(() => JSON.parse(sessionStorage.getItem(key)), null);
  const saved = read(`${OWN}tab:1:${panel}`) ?? read(`${SHARED}tab:1:${panel}`);
  return {
    state: typeof saved?.state === "string" ? saved.state : "",
    taps: Array.isArray(saved?.taps) ? saved.taps.filter((tap) => tap?.kind === "tap") : [],
    unsaved: saved?.unsaved === true,
  };
}

export function writeTab(panel, saved) {
  const key = `${OWN}tab:1:${panel}`;
  const written = attempt(() => sessionStorage.setItem(key, JSON.stringify(saved)) ?? true, false);
  // Where storage is blocked or full, the tab's history entry still outlives a reload.
  if (!written || history.state?.[key]) {
    attempt(() => history.replaceState({ ...history.state, [key]: written ? null : saved }, ""));
  }
}

// One panel's dealings with storage.
export class Store {
  #prefixes;
  #revision;
  #snapshot = null; // what Python was last told, unless it has saved since
  #failed = {};

  constructor(prefixes) {
    this.#prefixes = prefixes;
  }

  read() {
    this.#revision = storedRevision();
    const entries = Object.entries({ ...readStored(this.#prefixes), ...this.#failed });
    const stored = Object.fromEntries(entries.filter(([, value]) => value !== null));
    this.#snapshot = JSON.stringify(stored);
    return stored;
  }

  // What is stored, if another panel or tab has changed it.
  news() {
    if (!this.#prefixes.length || this.#revision === storedRevision()) return null;
    const before = this.#snapshot;
    const stored = this.read();
    return this.#snapshot === before ? null : stored;
  }

  // Returns whether everything is safe. What failed before is tried again.
  save(saves) {
    const upToDate = this.#revision === storedRevision();
    const all = { ...this.#failed, ...saves };
    // Removing a saved game makes room, so it mustn't wait on the writes that found none.
    const written = writeStored(all) || (writeStored(saves) && writeStored(all));
    this.#failed = written ? {} : all;
    this.#snapshot = null;
    if (upToDate) this.#revision = storedRevision();
    window.dispatchEvent(new Event(STORAGE_EVENT));
    return written;
  }
}
