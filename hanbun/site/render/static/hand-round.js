// Shows the page's address as a QR code. What follows `#` or `?` may be a game, so it stays behind.

import { showDialog } from "../../../widgets/static/dialog.js";

const ONLY_THIS_DEVICE = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
let failedCodes = 0;

// A server that listens on the network says where.
function addressForOthers() {
  const network = document.querySelector("meta[name=hanbun-network]")?.content;
  const origin = ONLY_THIS_DEVICE.test(location.hostname) ? network && new URL(network).origin : location.origin;
  return origin && origin + location.pathname;
}

async function drawCode(script, address) {
  try {
    // A browser never asks again for a module that failed.
    const { renderSVG } = await import(new URL(failedCodes ? `${script}?${failedCodes}` : script, location));
    return await renderSVG(address, { ecc: "M", border: 4 });
  } catch {
    failedCodes++;
    return "";
  }
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest(".hb-hand-round");
  if (!button) return;
  const address = addressForOthers();
  const code = address && (await drawCode(button.dataset.script, address));
  const dialog = button.nextElementSibling.content.firstElementChild.cloneNode(true);
  dialog.querySelector(".hb-qr").innerHTML = code;
  dialog.querySelector(".hb-address").textContent = address;
  const outcome = code ? "code" : address ? "failed" : "local";
  for (const part of dialog.querySelectorAll(`[data-when]:not([data-when=${outcome}])`)) part.remove();
  showDialog(null, dialog.outerHTML);
});
