// Opens a rule or a term over the page, from anything that has data-opens="GAME ANCHOR".

export const ruleSettings = () => JSON.parse(document.querySelector("meta[name=hanbun-rules]").content);
const ruleFiles = new Map();

// A game's rules in the page's language, or null if they can't be fetched just now.
export async function loadRules(game) {
  const url = new URL(ruleSettings().games[game].file, location).href;
  if (!ruleFiles.has(url)) ruleFiles.set(url, fetch(url).then((response) => response.json()).catch(() => null));
  const file = await ruleFiles.get(url);
  if (!file) ruleFiles.delete(url);
  return file;
}

// Shows HTML from a game's file, which is the same for every site, as this site needs it.
export function showRules(place, game, html, house = ruleSettings().games[game].house) {
  const { lessons } = ruleSettings().games[game];
  place.innerHTML = html;
  for (const note of place.querySelectorAll("[data-house]")) {
    if (house[note.dataset.house]) Object.assign(note, { className: "hb-hint", textContent: house[note.dataset.house] });
  }
  const lesson = place.querySelector("[data-lesson]");
  if (!lessons) lesson?.remove();
  // Within this page, whatever the host has made of its address.
  else if (lesson && document.body.dataset.page === game) lesson.setAttribute("href", lesson.hash);
}

class RuleSheet {
  #dialog = document.createElement("dialog");
  #trail = []; // what has been opened, for Back
  #back;
  #content;
  #house;

  // A panel with house rules of its own has notes to show in place of the site's.
  constructor(panel) {
    const notes = panel?.querySelector("[data-house-notes]")?.dataset.houseNotes;
    this.#house = notes && JSON.parse(notes);
    const dialog = this.#dialog;
    dialog.className = "hb-rule-sheet";
    dialog.innerHTML = `<form method="dialog"><button type="button" class="hb-button hb-quiet"></button>
      <button class="hb-button"></button></form><div class="hb-rules" tabindex="-1"></div>`;
    const [back, close] = dialog.querySelectorAll("button");
    ({ back: back.textContent, close: close.textContent } = ruleSettings().words);
    [this.#back, this.#content] = [back, dialog.lastElementChild];
    back.onclick = () => this.show(this.#trail.splice(-2)[0]);
    // Its content fills it, so a tap on the dialog itself is on the page behind.
    dialog.onclick = ({ target }) => {
      if (target === dialog || target.closest("[data-lesson]")) dialog.close();
    };
    dialog.onclose = () => dialog.remove();
    document.body.append(dialog);
  }

  get isOpen() {
    return this.#dialog.isConnected && (this.#dialog.open || !this.#trail.length);
  }

  async show(opens) {
    const [game, anchor] = opens.split(" ");
    const file = await loadRules(game);
    if (!this.isOpen) return; // the reader has gone on
    if (this.#trail.at(-1) !== opens) this.#trail.push(opens);
    const term = file?.terms[anchor];
    if (file) showRules(this.#content, game, (term?.html ?? "") + file.rules[term?.rule ?? anchor], this.#house);
    else this.#content.textContent = ruleSettings().words.failed;
    this.#back.hidden = this.#trail.length < 2;
    this.#dialog.ariaLabel = this.#content.querySelector("h2")?.textContent ?? this.#content.textContent;
    if (!this.#dialog.open) this.#dialog.showModal();
    this.#content.scrollTop = 0;
    this.#content.focus();
  }
}

let ruleSheet;

document.addEventListener("click", (event) => {
  const opener = event.target.closest("[data-opens]");
  if (!opener || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (!ruleSheet?.isOpen) ruleSheet = new RuleSheet(opener.closest(".hb-panel"));
  ruleSheet.show(opener.dataset.opens);
});
