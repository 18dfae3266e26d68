// One panel in the page: reports taps to Python, and paints what comes back.

import { drawCharts } from "./charts.js";
import { withMotion } from "./motion.js";
import { patch, resetFields } from "./patch.js";
import { STORAGE_EVENT, canStore, readStored, readTab, writeStored, writeTab } from "./storage.js";

const REFUSAL_MS = 2500;
// Messages that the reader isn't waiting on.
const UNASKED = ["ping", "later"];
const TABLES = ".hb-companion, .hb-playing";
const newId = () => Math.random().toString(36).slice(2);

// One byte past the limit is sent, so that Python can name the limit.
const MAX_BYTES = 1_000_000;

function inBase64(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result?.split(",")[1] ?? "");
    reader.readAsDataURL(blob);
  });
}

export class Host {
  #root;
  #findPlotly;
  #model = null;
  #state;
  #waiting; // messages that Python has yet to answer; only the first has been sent
  #stored = "{}";
  #timer; // for the next step of what a panel does by itself

  constructor(root, findPlotly, signal) {
    this.#root = root;
    this.#findPlotly = findPlotly;
    const { state, taps } = readTab(root.id);
    this.#state = state;
    this.#waiting = taps;
    const opening = this.#opening();
    const linked = "linked" in root.dataset;
    if (state || linked || this.#stored !== "{}") this.#waiting.unshift({ ...opening, id: newId() });
    // What is on show is the first state. If another is coming, a tap would mean something else.
    root.inert = Boolean(state || opening.link || (linked && this.#stored !== "{}"));
    if (root.querySelector(".hb-unsaved")) root.toggleAttribute("data-unsaved", !canStore());
    this.#showBusy();
    this.#listen(signal);
    signal?.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  connect(model) {
    this.#model = model;
    model.on("msg:custom", (frame) => this.#receive(frame));
    this.#root.dataset.ready = "";
    this.#sendFirst();
    this.#drawCharts();
  }

  // Asks for a sign of life, which also keeps the kernel from being culled.
  ping() {
    if (!this.#waiting.length) this.#queue({ kind: "ping" });
  }

  // When the oldest unanswered message was sent, if there is one.
  get waitingSince() {
    return this.#waiting[0]?.sentAt;
  }

  #opening() {
    const ours = "linked" in this.#root.dataset && document.querySelector("html.hb-page");
    return {
      kind: "open",
      state: this.#state,
      stored: this.#readStored(),
      address: ours ? new URL(".", location).href : "",
      link: ours && location.hash.startsWith("#record=") ? location.hash.slice(1, MAX_BYTES + 2) : "",
    };
  }

  #listen(signal) {
    const root = this.#root;
    const on = (target, type, handle) => target.addEventListener(type, handle, { signal });
    on(root, "click", ({ target }) => {
      const button = target.closest("button[data-tap]");
      if (button) this.#tap(button.dataset.tap, "");
      target.closest(".hb-refusal")?.remove();
    });
    on(root, "input", ({ target }) => {
      if (!target.dataset.tap || target.type === "file") return;
      // A dragged slider outruns Python, and only its latest value matters.
      const last = this.#waiting.at(-1);
      if (this.#waiting.length > 1 && last.name === target.dataset.tap) this.#waiting.pop();
      this.#tap(target.dataset.tap, target.value.slice(0, MAX_BYTES + 1));
    });
    on(root, "change", async ({ target }) => {
      if (!target.files?.length) return;
      const content = await inBase64(target.files[0].slice(0, MAX_BYTES + 1));
      target.value = "";
      this.#tap(target.dataset.tap, content);
    });
    // Plain http has no clipboard API, so text that is there to be copied selects itself.
    on(root, "focusin", ({ target }) => target.readOnly && target.select());
    on(window, "hashchange", () => {
      const opening = this.#opening();
      if (opening.link) this.#queue(opening);
    });
    const storageChanged = () => {
      const before = this.#stored;
      const stored = this.#readStored();
      if (this.#stored !== before) this.#queue({ kind: "stored", stored });
    };
    on(window, "storage", storageChanged);
    on(window, STORAGE_EVENT, storageChanged);
    on(window, "resize", () => this.#drawCharts());
    on(matchMedia("(prefers-color-scheme: dark)"), "change", () => this.#drawCharts());
  }

  #readStored() {
    const stored = readStored(this.#root.dataset.watches.split(" ").filter(Boolean));
    this.#stored = JSON.stringify(stored);
    return stored;
  }

  #tap(name, value) {
    this.#queue({ kind: "tap", name, value });
    this.#remember();
  }

  #queue(message) {
    this.#waiting.push({ ...message, id: newId() });
    this.#showBusy();
    if (this.#waiting.length === 1) this.#sendFirst();
  }

  #sendFirst() {
    const [message] = this.#waiting;
    if (!message || !this.#model) return;
    message.sentAt = Date.now();
    try {
      this.#model.send(message);
    } catch {
      // The kernel is gone. The message stays queued, and the page notices the silence.
    }
  }

  #receive(frame) {
    const answered = this.#waiting.length && frame.ack === this.#waiting[0].id && this.#waiting.shift();
    if (frame.html !== undefined) this.#paint(frame, Boolean(answered?.link));
    if (frame.refusal) this.#refuse(frame.refusal);
    if (!answered) return; // meant for another view of the same widget
    const moved = ["tap", "later"].includes(answered.kind) || this.#root.inert || answered.link;
    if (moved) this.#state = frame.state ?? this.#state;
    if (answered.kind !== "ping") this.#schedule(frame.later ?? null);
    // The link has been taken up, and a reload must not undo what follows.
    if (answered.link) history.replaceState(history.state, "", location.pathname + location.search);
    this.#root.inert = false;
    this.#remember();
    this.#sendFirst();
    if (Object.keys(frame.saves ?? {}).length) this.#save(frame.saves);
    this.#showBusy();
  }

  // Each answer says afresh whether a step is due, so any other message goes first.
  #schedule(delay) {
    clearTimeout(this.#timer);
    this.#root.toggleAttribute("data-working", delay !== null);
    if (delay === null) return;
    this.#timer = setTimeout(() => {
      if (this.#waiting.every(({ kind }) => kind === "ping")) this.#queue({ kind: "later" });
    }, delay);
  }

  #save(saves) {
    this.#root.toggleAttribute("data-unsaved", !writeStored(saves));
    this.#readStored(); // Python knows already; only the other panels need telling
    window.dispatchEvent(new Event(STORAGE_EVENT));
  }

  #paint({ html }, linked) {
    const root = this.#root;
    const hadFocus = root.contains(document.activeElement);
    const touched = root.querySelector(".hb-inputs :focus");
    const top = touched?.getBoundingClientRect().top;
    const table = root.querySelector(TABLES);
    const shown = table?.dataset.key;
    withMotion(root, () => patch(root, html));
    // Back from a long form, the table would be off the top of the screen.
    if (!table) root.querySelector(".hb-companion")?.scrollIntoView({ block: "end" });
    const playing = root.querySelector(".hb-playing");
    const dealt = (hadFocus || linked) && playing && playing.dataset.key !== shown;
    if (dealt) playing.scrollIntoView();
    // An answer that grows or shrinks mustn't move the keypad from under a finger.
    if (touched?.isConnected) scrollBy(0, touched.getBoundingClientRect().top - top);
    if (!this.#waiting.length) resetFields(root);
    const focus = document.activeElement;
    if (hadFocus && (!root.contains(focus) || focus.disabled)) {
      const next = root.querySelector(".hb-felt button, .hb-primary") ?? root.querySelector(".hb-live");
      next?.focus({ preventScroll: true });
    }
    this.#drawCharts();
  }

  #refuse(text) {
    const note = Object.assign(document.createElement("p"), { className: "hb-refusal", role: "alert" });
    note.textContent = text;
    note.dataset.key = "refusal";
    this.#root.append(note);
    // One that points to a row or a line stays until the next tap, to be worked from.
    if (!this.#root.querySelector("[type=file]")) setTimeout(() => note.remove(), REFUSAL_MS + 60 * text.length);
  }

  #drawCharts() {
    drawCharts(this.#root, this.#findPlotly);
  }

  #remember() {
    const taps = this.#waiting.filter(({ kind }) => kind === "tap");
    if (this.#state || taps.length) writeTab(this.#root.id, { state: this.#state, taps });
  }

  #showBusy() {
    this.#root.toggleAttribute("data-busy", this.#waiting.some(({ kind }) => !UNASKED.includes(kind)));
  }
}
