// Shows what a panel offers to take away: its table as a picture, and the code that embeds it.

const PNG_SCALE = 3;
// The embedded page's line of credit, under the panel.
const EMBED_FOOTER_PX = 70;

async function offerPng(picture, link) {
  await picture.decode();
  const [width, height] = [picture.naturalWidth, picture.naturalHeight].map((side) => side * PNG_SCALE);
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").drawImage(picture, 0, 0, width, height);
  link.href = canvas.toDataURL("image/png");
}

// The build gives a panel `data-embed` if the site has a page for it alone.
function offerEmbedding(root, part) {
  if (!root.dataset.embed) return part.remove();
  const page = new URL(root.dataset.embed, location);
  page.hash = part.dataset.fragment;
  const frame = Object.assign(document.createElement("iframe"), { src: page, title: part.dataset.title });
  frame.setAttribute("style", `width:100%;height:${root.offsetHeight + EMBED_FOOTER_PX}px;border:0`);
  frame.setAttribute("loading", "lazy");
  frame.dataset.hanbun = "";
  const script = Object.assign(document.createElement("script"), { src: new URL("../embed.js", page), async: true });

  const [field, copy] = part.querySelectorAll("textarea, button");
  field.value = frame.outerHTML + script.outerHTML;
  field.onfocus = () => field.select();
  copy.onclick = () => navigator.clipboard.writeText(field.value).then(() => (copy.textContent = copy.dataset.done), field.onfocus);
  if (!navigator.clipboard) copy.remove(); // as over plain http
}

// A frame may be far taller than the screen, as VS Code's is, and its middle out of sight.
function keepNear(dialog, button) {
  const { top } = button.getBoundingClientRect();
  const place = () => {
    const room = innerHeight - dialog.offsetHeight;
    dialog.style.marginTop = `${Math.max(0, Math.min(top - dialog.offsetHeight / 2, room))}px`;
  };
  new ResizeObserver(place).observe(dialog);
}

// `tap` reports one of the dialog's own buttons, which is answered with the dialog drawn anew.
export function showDialog(root, html, button, tap) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const before = document.querySelector(".hb-dialog");
  const focused = before && document.activeElement.dataset.tap;
  before?.close();
  const dialog = document.body.appendChild(template.content.firstElementChild);
  const [picture, embedding] = ["img", "[data-fragment]"].map((part) => dialog.querySelector(part));
  if (picture) offerPng(picture, dialog.querySelector("[download$='.png']"));
  if (embedding) offerEmbedding(root, embedding);
  if (button && window !== top) keepNear(dialog, button);
  dialog.onclick = ({ target }) => target.dataset.tap && tap(target.dataset.tap);
  dialog.onclose = () => dialog.remove();
  dialog.showModal();
  if (focused) dialog.querySelector(`[data-tap="${focused}"]`)?.focus();
}
