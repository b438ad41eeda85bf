// Puts the news into the page. A part that has not changed is left alone, and one that has keeps
// its focus, its typing, its open sections and its scrolling.

const PARTS = "[data-part], #pieces, #marks";
const byId = (id) => document.getElementById(id);
// As the server sent them, before any script touched them.
const sent = new Map([...document.querySelectorAll(PARTS)].map((part) => [part.id, part.outerHTML]));
const touched = new WeakSet();

export const noteTyping = (field) => touched.add(field);

export function forgetTyping(form) {
  for (const field of form.elements) touched.delete(field);
}

function replace(old, fresh) {
  const focused = old.contains(document.activeElement) && document.activeElement;
  const scrolled = [...old.querySelectorAll("[id]")].filter((each) => each.scrollTop).map((each) => [each.id, each.scrollTop]);
  old.replaceWith(fresh);
  const twin = (element) => element.id && fresh.querySelector(`#${CSS.escape(element.id)}`);
  for (const details of old.querySelectorAll("details[open]")) if (twin(details)) twin(details).open = true;
  for (const field of old.querySelectorAll("input, select")) {
    if (!touched.has(field) || !twin(field)) continue;
    if (field.type !== "radio") twin(field).value = field.value;
    else if (field.checked) twin(field).checked = true;
    touched.add(twin(field));
  }
  for (const [id, top] of scrolled) byId(id)?.scrollTo(0, top);
  if (!focused || !twin(focused)) return;
  twin(focused).focus({ preventScroll: true });
  if (focused.type === "text") twin(focused).setSelectionRange(focused.selectionStart, focused.selectionEnd);
}

// Gives the ids of the parts that changed.
export function update(news) {
  const changed = new Set();
  for (const fresh of news.querySelectorAll(PARTS)) {
    if (sent.get(fresh.id) === fresh.outerHTML) continue;
    sent.set(fresh.id, fresh.outerHTML);
    changed.add(fresh.id);
    replace(byId(fresh.id), fresh);
  }
  return changed;
}

document.addEventListener("input", ({ target }) => noteTyping(target));
