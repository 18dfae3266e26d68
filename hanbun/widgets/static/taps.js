// A tap means what its button said when the finger set out for it.

const DOUBLE_TAP_MS = 350;
// Pressed twice on purpose: two equal cards, or two steps through a game.
const REPEATABLE =
  ".hb-key, .hb-faces > *, [data-tap=undo], [data-tap=redo], [data-tap=back], [data-tap=forward]";

// What a button says, and for whom. A key's name is all that it says, since the count under it
// changes with each tap.
export function saidBy(button) {
  const text = button.matches(".hb-key") ? "" : button.textContent;
  return text + (button.closest("[data-for]")?.dataset.for ?? "");
}

// Pressed again because nothing seemed to happen.
export const repeats = (button, unanswered) =>
  !button.matches(REPEATABLE) && unanswered?.name === button.dataset.tap && unanswered.said === saidBy(button);

const buttonsIn = (root) => [...root.querySelectorAll("button[data-tap]")];

export function stillOffered(root, { name, said }) {
  if (said === undefined) return true; // typed text, and not a button
  return buttonsIn(root).some((button) => button.dataset.tap === name && !button.disabled && saidBy(button) === said);
}

// A greyed button takes no clicks, but taps that Python has yet to answer may be about to wake it.
export function greyedAt(root, { clientX: x, clientY: y }) {
  return buttonsIn(root).find((button) => {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    return button.disabled && left <= x && x <= right && top <= y && y <= bottom;
  });
}

// Takes the second half of a double tap, by lying unseen where the first half landed.
export class Shield {
  #last = null;

  tapped(button, { detail, clientX: x, clientY: y }) {
    const byPointer = detail > 0;
    this.#last = byPointer ? { name: button.dataset.tap, x, y, until: performance.now() + DOUBLE_TAP_MS } : null;
    if (!button.matches(REPEATABLE)) this.#raise();
  }

  painted() {
    if (!this.#last || this.#last.until < performance.now()) return;
    const { name, x, y } = this.#last;
    if (document.elementFromPoint(x, y)?.closest("[data-tap]")?.dataset.tap !== name) this.#raise();
  }

  #raise() {
    if (!this.#last) return;
    const { x, y, until } = this.#last;
    this.#last = null;
    const shield = Object.assign(document.createElement("div"), { className: "hb-shield" });
    Object.assign(shield.style, { left: `${x}px`, top: `${y}px` });
    // The focus stays put, and a phone doesn't hand the tap to the nearest button.
    shield.onmousedown = (event) => event.preventDefault();
    document.body.append(shield);
    setTimeout(() => shield.remove(), until - performance.now());
  }
}

// Buttons that appear unbidden, as a bot moves, let a finger that was on its way pass by.
export function withPauseOnNewButtons(root, repaint) {
  const before = new Set(buttonsIn(root));
  repaint();
  for (const button of buttonsIn(root).filter((button) => !before.has(button))) {
    button.style.pointerEvents = "none";
    setTimeout(() => button.style.removeProperty("pointer-events"), DOUBLE_TAP_MS);
  }
}
