// An arrow key presses the button that names it in data-arrow, so that a teach can be read out
// to a table without reaching for the mouse. At a question the right arrow only moves among the
// buttons that have data-answer, and Enter chooses.

import { onOurPage } from "./storage.js";

function pressByArrow(event) {
  // In a notebook each widget brings this listener, and only the first may act.
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (event.target.closest?.("input, textarea, select, dialog, hanbun-search")) return;
  // A notebook has its own uses for the arrows, unless the focus is in a panel.
  const within = onOurPage() ? document : event.target.closest?.(".hb-panel");
  const buttons = within?.querySelectorAll("button[data-arrow]:enabled") ?? [];
  const button = [...buttons].find(({ dataset }) => dataset.arrow === event.key);
  const answers = [...(within?.querySelectorAll("button[data-answer]:enabled") ?? [])];
  if (event.key === "ArrowRight" && answers.length) {
    event.preventDefault();
    answers[(answers.indexOf(document.activeElement) + 1) % answers.length].focus();
  }
  if (!button) return;
  event.preventDefault();
  // Until Python has answered, the buttons on show belong to the step that is being left.
  if (!event.repeat && !button.closest("[data-busy], [inert]")) button.click();
}

document.addEventListener("keydown", pressByArrow);
