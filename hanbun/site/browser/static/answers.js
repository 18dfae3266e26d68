// Answers a panel from lookup tables (`answers.py`): a state is a choice among each field's stored
// values, and each part of the drawing is looked up by the fields that it depends on.

export class StoredAnswers {
  #tables;
  #picks; // for each field, the number of its value

  constructor(tables) {
    this.#tables = tables;
    this.#picks = this.#picksOf(tables.start.state);
  }

  // The frame that Python would send, or nothing if the tables don't have it.
  answer({ kind, name, state }) {
    let picks = null;
    if (kind === "open") picks = state ? this.#restored(state) : this.#picks;
    if (kind === "tap") {
      const changes = this.#drawings(this.#picks).find(({ taps }) => taps[name])?.taps[name];
      picks = changes && { ...this.#picks, ...changes };
    }
    const drawings = picks && this.#drawings(picks);
    if (!drawings?.every(Boolean)) return;
    this.#picks = picks;
    const html = this.#tables.around.map((text, index) => text + (drawings[index]?.html ?? "")).join("");
    return { html, state: JSON.stringify(this.#saved(picks)), later: null };
  }

  #drawings(picks) {
    const { parts, values } = this.#tables;
    const row = (fields) => fields.reduce((number, field) => number * values[field].length + picks[field], 0);
    return parts.map(({ fields, rows, drawings }) => drawings[rows[row(fields)]]);
  }

  #saved(picks) {
    const { start, values } = this.#tables;
    const picked = Object.entries(picks).map(([field, number]) => [field, values[field][number]]);
    return { ...start, state: { ...start.state, ...Object.fromEntries(picked) } };
  }

  // A value that isn't stored is taken for the first, which `#restored` then notices.
  #picksOf(state) {
    const numberOf = (stored, value) => Math.max(stored.map(String).indexOf(String(value)), 0);
    return Object.fromEntries(Object.entries(this.#tables.values).map(([field, stored]) => [field, numberOf(stored, state[field])]));
  }

  #restored(text) {
    try {
      const saved = JSON.parse(text);
      const picks = this.#picksOf(saved.state);
      return JSON.stringify(this.#saved(picks)) === JSON.stringify(saved) ? picks : null;
    } catch {
      return null; // Python decides what becomes of a damaged state
    }
  }
}
