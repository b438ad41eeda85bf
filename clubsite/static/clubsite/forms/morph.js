// Makes a part of the page like a fresh copy of it, by changing only what differs. Replacing it
// would close the keyboard of whoever is typing, and swap a button under a thumb.

import { keyOf } from "./fields.js";

// Two nodes can stand for each other only if this is the same.
function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  if (node.matches("form")) return `form ${keyOf(node)}`;
  const own = [node.nodeName, node.getAttribute("id"), node.getAttribute("name"), node.matches("button, [type=radio]") && node.value];
  // A wrapper goes by the first field in it, so that a row inserted above does not take its place.
  const field = node.querySelector("input:not([type=hidden]), select, textarea");
  return [...own, node.hasAttribute("data-answer"), field?.name].join(" ");
}

const lineage = (node) => (node ? [node, ...lineage(node.parentElement)] : []);

// Pairs the focused field's ancestors with those of its twin, whatever else has changed in them.
function pathToFocus(old, fresh) {
  const focused = document.activeElement;
  if (!focused?.form || !old.contains(focused)) return new Map();
  const form = [...fresh.querySelectorAll("form")].find((each) => keyOf(each) === keyOf(focused.form));
  const alike = ({ elements }) => [...elements].filter((each) => identity(each) === identity(focused));
  const twin = form && alike(form)[alike(focused.form).indexOf(focused)];
  const ours = lineage(focused);
  return new Map(lineage(twin).map((node, depth) => [node, ours[depth]]));
}

function copyAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
}

function update(old, fresh, paired, stays) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  const children = [...fresh.childNodes];
  const twins = children.map((child) => (paired.get(child)?.parentNode === old && paired.get(child).nodeName === child.nodeName ? paired.get(child) : null));
  const spare = new Map([...old.childNodes].filter((node) => !twins.includes(node)).map((node) => [node, identity(node)]));
  for (const [index, child] of children.entries()) {
    const wanted = identity(child);
    twins[index] ??= [...spare].find(([, own]) => own === wanted)?.[0];
    spare.delete(twins[index]);
  }
  copyAttributes(old, fresh);
  for (const node of spare.keys()) if (!stays(node)) node.remove();
  let cursor = old.firstChild;
  for (const [index, child] of children.entries()) {
    const node = twins[index] ?? child;
    while (spare.has(cursor)) cursor = cursor.nextSibling;
    // Moving a node takes the focus out of it, so the others move round that one.
    if (node === cursor || node.contains(document.activeElement)) cursor = node.nextSibling;
    else old.insertBefore(node, cursor);
    if (node !== child) update(node, child, paired, stays);
  }
}

// `stays` picks the old nodes that are to be left although the fresh copy lacks them.
export const morph = (old, fresh, stays) => update(old, fresh, pathToFocus(old, fresh), stays);
