// Switching language keeps the reader's place: cells have the same ids in every language.

function topmostCell() {
  const line = document.querySelector(".hb-masthead").getBoundingClientRect().bottom + 24;
  return [...document.querySelectorAll(".hb-cell")].find((cell) => cell.getBoundingClientRect().bottom > line);
}

for (const link of document.querySelectorAll(".hb-language")) {
  link.addEventListener("click", () => {
    link.hash = scrollY > 0 ? (topmostCell()?.id ?? "") : "";
  });
}
