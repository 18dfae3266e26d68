// Switching language keeps the reader's place: cells have the same ids in every language.

function topmostCell() {
  const line = document.querySelector(".hb-masthead").getBoundingClientRect().bottom + 24;
  return [...document.querySelectorAll(".hb-cell")].find((cell) => cell.getBoundingClientRect().bottom > line);
}

document.addEventListener("click", ({ target }) => {
  const link = target.closest(".hb-language");
  if (link) link.hash = scrollY > 0 ? (topmostCell()?.id ?? "") : "";
});
