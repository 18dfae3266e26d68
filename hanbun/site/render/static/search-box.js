// The search in the masthead of a game's pages. It loads nothing until it is used.

import { loadRules, ruleSettings, showRules } from "./rule-sheet.js";

class SearchBox extends HTMLElement {
  #loading = null;
  #failures = 0;

  connectedCallback() {
    const [field, close, found] = this.querySelectorAll("input, button, .hb-found");
    field.oninput = () => this.#show(field);
    field.onfocus = () => {
      if (!this.hasAttribute("data-open")) this.#show(field);
    };
    field.form.onsubmit = (event) => {
      event.preventDefault();
      found.querySelector("a")?.focus(); // which puts a phone's keyboard away
    };
    close.onclick = () => this.close();
    this.onkeydown = ({ key, isComposing }) => {
      if (key === "Escape" && !isComposing) this.close();
    };
  }

  close() {
    this.removeAttribute("data-open");
    this.querySelector("input").value = "";
    this.querySelector("ol").replaceChildren();
    this.querySelector(":focus")?.blur();
  }

  async #load() {
    // Another address gets past a failure that the browser remembers.
    const script = import(new URL(this.dataset.script + (this.#failures ? `?${this.#failures}` : ""), location));
    const [{ searcher }, file] = await Promise.all([script, loadRules(this.dataset.game)]);
    return { search: searcher(file), contents: file.contents };
  }

  async #show(field) {
    this.toggleAttribute("data-open", true);
    const [said, list] = this.querySelectorAll("[role=status], ol");
    const loaded = await (this.#loading ??= this.#load().catch(() => null));
    if (!loaded) {
      this.#loading = null;
      this.#failures++;
      said.textContent = ruleSettings().words.failed;
      return;
    }
    const query = field.value.trim();
    const found = loaded.search(query);
    // With nothing to show, every rule is listed, so that the reader can still look one up.
    showRules(list, this.dataset.game, found.map(({ html }) => html).join("") || loaded.contents);
    said.textContent = said.dataset[found.length ? "found" : query ? "none" : "empty"].replace("#", found.length);
    list.parentElement.scrollTop = 0;
  }
}

customElements.define("hanbun-search", SearchBox);

// A rule that was opened from the results closes back to them, unless it leads on to its lesson.
function closeSearchBehind({ type, target }) {
  const leaves = type === "click" && target.closest("[data-lesson]");
  if (leaves || (target.isConnected && !target.closest("hanbun-search, .hb-rule-sheet"))) {
    document.querySelector("hanbun-search[data-open]")?.close();
  }
}

document.addEventListener("click", closeSearchBehind);
document.addEventListener("focusin", closeSearchBehind);
