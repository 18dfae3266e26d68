// Draws formulas with MathJax, as JupyterLab does. It is fetched when a page first has one.

const MAY_BE_TEX = /\$[^]+\$|\\[([]|\\begin\{|\\(eq)?ref\{/;
let mathJax = null;
// MathJax does one thing at a time, and a macro must be read before its use.
let typesetting = Promise.resolve();

async function loadMathJax() {
  window.MathJax = {
    tex: { inlineMath: [["$", "$"], ["\\(", "\\)"]] },
    // Its menu would load more from other hosts.
    options: { enableMenu: false, ignoreHtmlClass: "hb-panel" },
    startup: { typeset: false },
  };
  const src = document.querySelector("meta[name=hanbun-maths]").content;
  await new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
  await MathJax.startup.promise;
  return MathJax;
}

// What is wider than its line scrolls, by keyboard too.
const wideFormulas = new ResizeObserver((lines) => {
  for (const formula of lines.flatMap(({ target }) => [...target.querySelectorAll("mjx-container")])) {
    const line = formula.closest(".hb-cell").clientWidth - 40;
    if (formula.firstElementChild.offsetWidth <= line) continue;
    formula.tabIndex = 0;
    if (!formula.hasAttribute("display")) requestAnimationFrame(() => formula.classList.add("hb-long"));
  }
});

// If MathJax doesn't arrive, the TeX stays as it was written.
export function typeset(...elements) {
  if (!elements.some(({ textContent }) => MAY_BE_TEX.test(textContent))) return typesetting;
  typesetting = typesetting.then(async () => {
    mathJax ??= await loadMathJax();
    await mathJax.typesetPromise(elements);
    mathJax.typesetClear();
    for (const cell of new Set(elements.map((element) => element.closest(".hb-cell")))) {
      if (!cell) continue;
      wideFormulas.unobserve(cell); // so that it is looked at afresh
      wideFormulas.observe(cell);
    }
  }).catch(console.error);
  return typesetting;
}

// They are the last page's. What draws stays, since it knows which glyphs have their styles.
function forgetMacrosAndLabels(startup) {
  startup.input = startup.getInputJax();
  startup.document = startup.getDocument();
  startup.makeMethods();
}

export function typesetPage() {
  wideFormulas.disconnect();
  typesetting = typesetting.then(() => mathJax && forgetMacrosAndLabels(mathJax.startup));
  typeset(...document.querySelectorAll(".hb-maths"));
}
