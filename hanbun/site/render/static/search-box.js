// The search box of a rulebook or reference page. It loads nothing until it is used.

// The address may lead to a folded ruling.
function unfoldTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (target?.matches("details")) target.open = true;
}

function searchResult({ title, where, link, pieces }) {
  const made = (name, ...children) => {
    const element = document.createElement(name);
    element.append(...children);
    return element;
  };
  const text = pieces.map((piece, index) => (index % 2 ? made("mark", piece) : piece));
  const anchor = made("a", made("b", title), " ", made("small", where), made("span", ...text));
  // Within this page, whatever the host has made of its address.
  const { hash } = new URL(link, location);
  anchor.href = link.startsWith(`${document.body.dataset.page}.html#`) ? hash : link;
  anchor.onclick = () => setTimeout(unfoldTarget);
  return made("li", anchor);
}

class SearchBox extends HTMLElement {
  #search = null;
  #failures = 0;

  connectedCallback() {
    const field = this.querySelector("input");
    field.onfocus = field.oninput = () => this.#show(field);
    field.form.onsubmit = (event) => {
      event.preventDefault();
      this.querySelector("li a")?.focus();
    };
    unfoldTarget();
  }

  async #load() {
    // Another address gets past a failure that the browser remembers.
    const script = import(new URL(this.dataset.script + (this.#failures ? `?${this.#failures}` : ""), location));
    const entries = fetch(this.dataset.index).then((response) => response.json());
    const [{ searcher }] = await Promise.all([script, entries]);
    return searcher(await entries, this.dataset.synonyms);
  }

  async #show(field) {
    const said = this.querySelector("[role=status]");
    const search = await (this.#search ??= this.#load().catch(() => null));
    if (!search) {
      this.#search = null;
      this.#failures++;
      said.textContent = said.dataset.failed;
      return;
    }
    const query = field.value.trim().slice(0, 200);
    const found = search(query);
    this.querySelector("ol").replaceChildren(...found.map(searchResult));
    said.textContent = found.length ? this.dataset.found.replace("#", found.length) : query && said.dataset.none;
  }
}

customElements.define("hanbun-search", SearchBox);
addEventListener("hashchange", unfoldTarget);
