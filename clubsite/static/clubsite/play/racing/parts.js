// Puts the news into the page. A part that has not changed is left alone, and one that has keeps
// its focus, its typing, its open sections and its scrolling.

import { morph } from "../../ui/morph.js";

const PARTS = "[data-part], #pieces, #marks";
const byId = (id) => document.getElementById(id);
// As the server sent them, before any script touched them.
const sent = new Map([...document.querySelectorAll(PARTS)].map((part) => [part.id, part.outerHTML]));
const touched = new WeakSet();

export const noteTyping = (field) => touched.add(field);

export function forgetTyping(form) {
  for (const field of form.elements) touched.delete(field);
}

function patch(old, fresh) {
  const focused = old.contains(document.activeElement) && document.activeElement;
  morph(old, fresh, { isTyped: (field) => field.id && touched.has(field) });
  // A button with no id may now be another option, which Enter must not play.
  if (focused && !focused.id) focused.blur();
}

// Gives the ids of the parts that changed.
export function update(news) {
  const changed = new Set();
  for (const fresh of news.querySelectorAll(PARTS)) {
    if (sent.get(fresh.id) === fresh.outerHTML) continue;
    sent.set(fresh.id, fresh.outerHTML);
    changed.add(fresh.id);
    patch(byId(fresh.id), fresh);
  }
  return changed;
}

document.addEventListener("input", ({ target }) => noteTyping(target));
