// Inline in the page, to offer a retry if page.js itself fails to arrive or to run.
{
  const started = () => "status" in document.body.dataset;
  const giveUp = () => {
    if (started()) return;
    document.body.dataset.status = "failed";
    document.querySelector(".hb-failed button").onclick = () => location.reload();
  };
  const tag = document.currentScript;
  // Module scripts have run, or failed, by then. The browser may have cached the failure.
  addEventListener("DOMContentLoaded", () => {
    if (started()) return;
    const src = `${tag.nextElementSibling.src}?${Date.now()}`;
    const again = { type: "module", src, onload: giveUp, onerror: giveUp };
    document.head.append(Object.assign(document.createElement("script"), again));
  });
  setTimeout(giveUp, 20_000);
}
