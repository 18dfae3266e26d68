// Inline in the page, to offer a retry if page.js itself fails to arrive or to run.
{
  const giveUp = () => {
    if (document.body.dataset.status) return;
    document.body.dataset.status = "failed";
    document.querySelector(".hb-failed button").onclick = () => location.reload();
  };
  // Module scripts have run, or failed, by then.
  addEventListener("DOMContentLoaded", giveUp);
  setTimeout(giveUp, 20_000);
}
