// Changes an element's children to match new HTML, keeping the nodes that it can,
// and with them the focus, open fold-outs and drawn charts.

const keyOf = (node) => node.dataset?.key ?? node.dataset?.tap ?? null;
const alike = (old, fresh) => old.nodeName === fresh.nodeName && keyOf(old) === keyOf(fresh);

export function patch(root, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  patchChildren(root, template.content);
}

function patchChildren(parent, model) {
  const spare = [...parent.childNodes];
  const nodes = [...model.childNodes].map((fresh) => {
    const index = spare.findIndex((old) => alike(old, fresh));
    return index < 0 ? fresh : patchNode(spare.splice(index, 1)[0], fresh);
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, index) => {
    const there = parent.childNodes[index] ?? null;
    if (there !== node) parent.insertBefore(node, there);
  });
}

function patchNode(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  if (old.dataset.figure) {
    old.dataset.figure = fresh.dataset.figure; // the rest belongs to plotly
    return old;
  }
  for (const { name } of [...old.attributes]) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, fresh);
  return old;
}

// Fields show Python's value again, except for text that is still being typed.
export function resetFields(root) {
  for (const field of root.querySelectorAll("input:not([type=file]), textarea")) {
    const typing = field === document.activeElement && field.type !== "range" && !field.readOnly;
    if (!typing && field.value !== field.defaultValue) field.value = field.defaultValue;
  }
  for (const option of root.querySelectorAll("option[selected]")) option.selected = true;
}
