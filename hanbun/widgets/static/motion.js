// Cards are seen to move: each one slides from where it lay before a repaint. A moment that the
// repaint brought is named in the root's `data-moments`, for as long as moments.css plays it.

const TIMING = { id: "slide", duration: 320, easing: "cubic-bezier(.2, .7, .3, 1)" };
const playing = new WeakMap();

function survey(root) {
  const origin = root.getBoundingClientRect();
  const place = (element) => {
    const { left, top } = element.getBoundingClientRect();
    return { x: left - origin.left, y: top - origin.top };
  };
  const cards = [...root.querySelectorAll(".hb-felt [data-zone] > .hb-card")].map((element) => ({
    element,
    kind: element.matches(".hb-coin, .hb-red") ? "money" : "card",
    face: element.dataset.face,
    zone: element.parentElement.dataset.zone,
    width: element.offsetWidth,
    ...place(element),
  }));
  const piles = [...root.querySelectorAll("[data-pile]")].map((element) => ({
    size: Number(element.dataset.pile),
    ...place(element),
  }));
  const deck = root.querySelector("[data-source]");
  return { cards, piles, deck: deck && place(deck) };
}

const momentsIn = (root) =>
  [...root.querySelectorAll("[data-moment]")].filter((e) => e.offsetParent).map((e) => e.dataset.moment);

async function playMoments(root, moments) {
  root.dataset.moments = moments.join(" ");
  const beats = root.getAnimations({ subtree: true }).filter((beat) => beat instanceof CSSAnimation);
  playing.set(root, beats);
  await Promise.allSettled(beats.map((beat) => beat.finished));
  if (playing.get(root) === beats) delete root.dataset.moments;
}

// From the surest match to the loosest, in which a card has been turned over.
const MATCHES = [
  (old, card) => old.face === card.face && old.zone === card.zone,
  (old, card) => old.face === card.face && card.face !== "",
  (old, card) => old.zone === card.zone && (old.face === "" || card.face === ""),
];

export function withMotion(root, repaint) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return repaint();
  const before = survey(root);
  for (const card of before.cards) card.ghost = card.element.cloneNode(true);
  // A table that is put back, after a reload or a form, brings no news.
  const watched = !root.inert && root.querySelector(".hb-felt");
  const known = momentsIn(root);
  repaint();
  const moments = momentsIn(root);
  if (String(moments) !== String(known)) delete root.dataset.moments;
  for (const animation of root.getAnimations({ subtree: true })) if (animation.id === TIMING.id) animation.finish();
  const after = survey(root);
  const fresh = moments.filter((moment) => !known.includes(moment));
  if (watched && fresh.length) playMoments(root, fresh);

  for (const matches of MATCHES) {
    for (const card of after.cards.filter((card) => !card.from)) {
      const index = before.cards.findIndex((old) => old.kind === card.kind && matches(old, card));
      if (index >= 0) [card.from] = before.cards.splice(index, 1);
    }
  }
  for (const card of after.cards) slide(card, card.from ?? after.deck);
  const pile = after.piles.find((pile, index) => pile.size > (before.piles[index]?.size ?? Infinity));
  if (pile) for (const card of before.cards) flyAway(root, card, pile);
}

function slide(card, from) {
  if (!from) card.element.animate({ opacity: [0, 1], scale: [0.8, 1] }, TIMING);
  else if (from.x !== card.x || from.y !== card.y) {
    card.element.animate({ translate: [`${from.x - card.x}px ${from.y - card.y}px`, "0 0"] }, TIMING);
  }
}

function flyAway(root, { ghost, x, y, width }, pile) {
  ghost.inert = true;
  ghost.removeAttribute("data-tap");
  Object.assign(ghost.style, { position: "absolute", left: `${x}px`, top: `${y}px`, transformOrigin: "0 0" });
  root.append(ghost);
  const size = width / ghost.offsetWidth; // off the table, it has lost the table's scale
  const path = { translate: ["0 0", `${pile.x - x}px ${pile.y - y}px`], scale: [size, 0.4], opacity: [1, 0] };
  ghost.animate(path, TIMING).onfinish = () => ghost.remove();
}
