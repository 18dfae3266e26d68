// One panel in the page: reports taps to Python, and paints what comes back.

import { holdWakeLock } from "./awake.js";
import { drawCharts, drawChartsOnceSeen } from "./charts.js";
import { showDialog } from "./dialog.js";
import { withMotion } from "./motion.js";
import { patch, resetFields } from "./patch.js";
import { withPlaceKept } from "./steady.js";
import { STORAGE_EVENT, Store, canStore, onOurPage, readTab, writeTab } from "./storage.js";
import { Shield, greyedAt, repeats, saidBy, stillOffered, withPauseOnNewButtons } from "./taps.js";

const PLAYERS_EVENT = "hanbun-players";
const LINK = /^#(record=|middle$)/;
const REFUSAL_MS = 2500;
// Messages that the reader isn't waiting on.
const UNASKED = ["ping", "later"];
const newId = () => Math.random().toString(36).slice(2);
const isButtonTap = ({ said }) => said !== undefined;
const outOfReach = () => ["lost", "failed"].includes(document.body.dataset.status);

// One byte past the limit is sent, so that Python can name the limit.
const MAX_BYTES = 1_000_000;

function inBase64(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result?.split(",")[1] ?? "");
    reader.readAsDataURL(blob);
  });
}

// Only the browser knows the reader's time zone.
function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(root.lang, { dateStyle: "medium", timeStyle: "short" });
  }
}

export class Host {
  #root;
  #findPlotly;
  #name;
  #signal;
  #model = null;
  #state;
  #waiting; // messages that Python has yet to answer; only the first has been sent
  #store;
  #unsaved;
  #shield = new Shield();
  #tapped = null;
  #timer; // for the next step of what a panel does by itself

  // `name` is what the tab remembers the panel by.
  constructor(root, findPlotly, { signal, name = root.id } = {}) {
    this.#root = root;
    this.#findPlotly = findPlotly;
    this.#name = name;
    this.#signal = signal;
    this.#store = new Store(root.dataset.watches.split(" ").filter(Boolean));
    ({ state: this.#state, taps: this.#waiting, unsaved: this.#unsaved } = readTab(name));
    const opening = this.#opening();
    const linked = "linked" in root.dataset;
    const anyStored = Object.keys(opening.stored).length > 0;
    const due = "due" in root.dataset;
    if (this.#state || linked || anyStored || due) this.#waiting.unshift({ ...opening, id: newId() });
    // What is on show is the first state. If another is coming, a tap would mean something else.
    root.inert = Boolean(this.#state || opening.link || ("fromStorage" in root.dataset && anyStored));
    if (opening.link) delete root.dataset.loading; // which speaks of what was saved
    if (root.querySelector(".hb-unsaved")) root.toggleAttribute("data-unsaved", this.#unsaved || !canStore());
    this.#showBusy();
    this.#listen(signal);
    signal?.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  // A model that isn't `ready` answers only some messages, until Python has started.
  connect(model, { ready = true } = {}) {
    this.#model = model;
    model.on("msg:custom", (frame) => this.#signal?.aborted || this.#receive(frame));
    this.#root.toggleAttribute("data-ready", ready);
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
    const ours = "linked" in this.#root.dataset && onOurPage();
    return {
      kind: "open",
      state: this.#state,
      stored: this.#store.read(),
      address: ours ? new URL(".", location).href : "",
      link: ours && LINK.test(location.hash) ? location.hash.slice(1, MAX_BYTES + 2) : "",
    };
  }

  #listen(signal) {
    const root = this.#root;
    const on = (target, type, handle) => target.addEventListener(type, handle, { signal });
    on(root, "click", (event) => {
      const early = "busy" in root.dataset ? greyedAt(root, event) : null;
      const button = event.target.closest("button[data-tap]") ?? early;
      // With no answers coming, the buttons on show may no longer be the ones that apply.
      if (button && !outOfReach() && !repeats(button, this.#waiting.at(-1))) {
        this.#shield.tapped(button, event);
        this.#tap(button, { value: "", said: saidBy(button), echo: button.firstChild?.textContent });
        if (button.closest(".hb-page-players")) dispatchEvent(new CustomEvent(PLAYERS_EVENT, { detail: button.dataset.tap }));
      }
      event.target.closest(".hb-refusal")?.remove();
    });
    on(window, PLAYERS_EVENT, ({ detail: name }) => {
      const own = "follows" in root.dataset && root.querySelector(`[data-tap="${name}"]`);
      // Choosing the same number again would clear a finished run.
      if (own && ("busy" in root.dataset || own.ariaPressed !== "true")) this.#tap(own, { value: "" });
    });
    on(root, "input", ({ target }) => {
      if (!target.dataset.tap || target.type === "file") return;
      // A dragged slider outruns Python, and only its latest value matters.
      const last = this.#waiting.at(-1);
      if (this.#waiting.length > 1 && last.name === target.dataset.tap) this.#waiting.pop();
      this.#tap(target, { value: target.value.slice(0, MAX_BYTES + 1) });
    });
    on(root, "change", async ({ target }) => {
      if (!target.files?.length) return;
      const content = await inBase64(target.files[0].slice(0, MAX_BYTES + 1));
      target.value = "";
      this.#tap(target, { value: content });
    });
    // Plain http has no clipboard API, so text that is there to be copied selects itself.
    on(root, "focusin", ({ target }) => target.readOnly && target.select());
    on(window, "hashchange", () => {
      const opening = "linked" in root.dataset && LINK.test(location.hash) && this.#opening();
      if (opening?.link) this.#queue(opening);
    });
    // A tab that was asleep has had no storage events.
    for (const type of ["storage", STORAGE_EVENT, "pageshow", "focus"]) on(window, type, () => this.#catchUp());
    on(document, "visibilitychange", () => this.#catchUp());
    on(matchMedia("(prefers-color-scheme: dark)"), "change", () => this.#drawCharts());
    const resized = new ResizeObserver(() => this.#model && requestAnimationFrame(() => this.#drawCharts()));
    resized.observe(root);
    signal?.addEventListener("abort", () => resized.disconnect());
  }

  #catchUp() {
    const stored = this.#store.news();
    if (stored) this.#queue({ kind: "stored", stored });
  }

  #tap(control, message) {
    this.#tapped = control;
    this.#catchUp();
    this.#queue({ kind: "tap", name: control.dataset.tap, ...message });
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
    if (frame.html !== undefined) this.#paint(frame.html, answered || {});
    if (frame.refusal) this.#refuse(frame.refusal);
    if (!answered) return; // meant for another view of the same widget
    if (frame.dialog) showDialog(this.#root, frame.dialog, this.#tapped, (name) => this.#queue({ kind: "tap", name, dialog: true }));
    const moved = ["tap", "later"].includes(answered.kind) || this.#root.inert || answered.link || frame.overtaken;
    if (moved) this.#state = frame.state ?? this.#state;
    if (answered.kind !== "ping") this.#schedule(frame.later ?? null);
    // The link has been taken up, and a reload must not undo what follows. In someone
    // else's page, the link is what tells one frame from the next.
    if (answered.link && this.#root.dataset.linked !== "kept") history.replaceState(history.state, "", location.pathname + location.search);
    this.#root.inert = false;
    this.#dropOutdatedTaps(frame, answered);
    this.#sendFirst();
    if (Object.keys(frame.saves ?? {}).length) this.#save(frame.saves);
    this.#remember();
    this.#showBusy();
    if (frame.visit) location.assign(frame.visit);
  }

  // Taps made ahead of the page count on those before them. Once one is off, so are the rest.
  #dropOutdatedTaps({ refusal, overtaken }, answered) {
    const [next] = this.#waiting;
    const upset = refusal || overtaken || (next && !stillOffered(this.#root, next));
    if (!upset || !this.#waiting.some(isButtonTap)) return;
    this.#waiting = this.#waiting.filter((message) => !isButtonTap(message));
    // A refusal, or a bot's move, is on show and is reason enough.
    if (!refusal && answered.kind !== "later") this.#waiting.push({ kind: "dropped", id: newId() });
  }

  // Each answer says afresh whether a step is due, so any other message goes first.
  #schedule(delay) {
    clearTimeout(this.#timer);
    this.#root.toggleAttribute("data-working", delay !== null);
    if (delay === null) return;
    this.#timer = setTimeout(() => {
      this.#catchUp();
      if (this.#waiting.every(({ kind }) => kind === "ping")) this.#queue({ kind: "later" });
    }, delay);
  }

  #save(saves) {
    this.#unsaved = !this.#store.save(saves);
    this.#root.toggleAttribute("data-unsaved", this.#unsaved);
  }

  #paint(html, { kind, link }) {
    const root = this.#root;
    const repaint = () => withMotion(root, () => patch(root, html));
    const cause = { tapped: kind === "tap" ? this.#tapped : null, arrived: Boolean(link) };
    withPlaceKept(root, cause, kind === "later" ? () => withPauseOnNewButtons(root, repaint) : repaint);
    if (!this.#waiting.length) resetFields(root);
    showLocalTimes(root);
    this.#shield.painted();
    holdWakeLock();
    this.#drawCharts();
  }

  #refuse(text) {
    const note = Object.assign(document.createElement("p"), { className: "hb-refusal", textContent: text });
    note.setAttribute("role", "alert");
    note.dataset.key = "refusal";
    this.#root.append(note);
    // One that points to a row or a line stays until the next tap, to be worked from.
    if (!this.#root.querySelector("[type=file]")) setTimeout(() => note.remove(), REFUSAL_MS + 60 * text.length);
  }

  #drawCharts() {
    const draw = onOurPage() && !this.#tapped ? drawChartsOnceSeen : drawCharts;
    draw(this.#root, this.#findPlotly);
  }

  #remember() {
    const taps = this.#waiting.filter(({ kind }) => kind === "tap");
    if (this.#state || taps.length) writeTab(this.#name, { state: this.#state, taps, unsaved: this.#unsaved });
  }

  #showBusy() {
    const root = this.#root;
    root.toggleAttribute("data-busy", this.#waiting.some(({ kind }) => !UNASKED.includes(kind)));
    // Until Python has started, a keypad's cue shows the taps that wait for it.
    const echo = "ready" in root.dataset ? "" : this.#waiting.flatMap(({ echo }) => echo || []).join(" · ");
    root.querySelector(".hb-cue")?.setAttribute("data-echo", echo);
    // Catching up with storage keeps nobody waiting, unless the panel will look quite different.
    const opening = "busy" in root.dataset && (root.inert || "due" in root.dataset);
    root.toggleAttribute("data-awaited", opening || this.#waiting.some(({ kind }) => kind === "tap"));
  }
}
