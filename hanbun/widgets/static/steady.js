// Keeps the reader's place and focus through a repaint. Safari does neither by itself: it has no
// scroll anchoring, and doesn't focus a tapped button.

const TABLES = ".hb-companion, .hb-playing";

function sitsTooLow(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top > 0 && bottom > innerHeight;
}

// `tapped` is the control that led to the repaint, if one did. `arrived` is true for a link.
export function withPlaceKept(root, { tapped, arrived }, repaint) {
  const hadFocus = root.contains(document.activeElement);
  const touched = tapped?.closest(".hb-inputs") ? tapped : root.querySelector(".hb-inputs :focus");
  const above = root.getBoundingClientRect().bottom <= 0;
  const edge = () => (touched?.isConnected ? touched.getBoundingClientRect().top : root.getBoundingClientRect().bottom);
  const before = edge();
  const table = root.querySelector(TABLES);
  const shown = table?.dataset.key;
  const played = table?.contains(tapped);
  repaint();

  // Back from a long form, the table would be off the top of the screen.
  if (!table) root.querySelector(".hb-companion")?.scrollIntoView({ block: "end" });
  const playing = root.querySelector(".hb-playing");
  const turned = (hadFocus || tapped || arrived) && playing?.dataset.key !== shown;
  // A move's buttons give way to its answer, which may be below the screen.
  const answered = played && !tapped.isConnected;
  if (playing && (turned || (answered && sitsTooLow(playing)))) playing.scrollIntoView();
  // An author's steps start part of the way down a page, and each is to be seen whole.
  else if (tapped && root.querySelector(".hb-own-steps")) root.scrollIntoView();
  // What grows or shrinks mustn't move the keypad from under a finger, or the text being read.
  else if (touched ? touched.isConnected : above) scrollBy(0, edge() - before);

  const focus = document.activeElement;
  if (hadFocus && (!root.contains(focus) || focus.disabled)) {
    const next = root.querySelector(".hb-felt button, .hb-primary") ?? root.querySelector(".hb-live");
    next?.focus({ preventScroll: true });
  }
}
