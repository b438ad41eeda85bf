// Keeps what is typed on a page until the server has taken it. See docs/architecture.md.

import { buttonAfter, controlsOf, isField, isSubmit, keyOf, namesOf } from "./fields.js";
import { clearFailure, listUnsaved, restored } from "./notices.js";
import { markStale, refresh, release } from "./region.js";
import { isBusy, send, setBusy } from "./sending.js";
import * as unsaved from "./unsaved.js";

const DOUBLE_TAP_MS = 1000;

// The browser itself sends a password, for its password manager's sake, and a lone button, which
// has nothing to lose and may start a download.
function isOurs(form) {
  if (form?.getAttribute("method") !== "post" || form.querySelector("[type=password]")) return false;
  return form.matches("#task, [data-live] *") || (form.matches(".pb *, main *") && namesOf(form).length > 0);
}

function noteEntry({ target }) {
  if (!isOurs(target.form) || !isField(target)) return;
  unsaved.note(target);
  const isTyped = unsaved.has(target.form);
  for (const claim of target.form.querySelectorAll("[data-saved-note]")) claim.hidden = isTyped;
  // Updates may have been kept from the form for the sake of what was in it.
  if (!isTyped) markStale();
}

document.addEventListener("input", noteEntry);
document.addEventListener("change", noteEntry);

// Left to the browser, Enter presses the form's first button, whichever field it is in.
document.addEventListener("keydown", (event) => {
  const field = event.target;
  if (
    event.key !== "Enter" ||
    event.isComposing ||
    !field.matches("input:not([type=file]), select") ||
    !isOurs(field.form)
  )
    return;
  // A field with no name belongs to a script, and is sent by no button.
  const button = field.name ? buttonAfter(field) : null;
  if (button === [...field.form.elements].find(isSubmit)) return;
  event.preventDefault();
  // This commits the value, as the browser would have.
  field.blur();
  field.focus();
  if (!field.options) button?.click();
});

function discard(key) {
  unsaved.forget(key);
  if (!document.querySelector("[data-in-place]")) return location.reload();
  release(key);
  for (const form of document.forms) if (keyOf(form) === key) unsaved.restore(form);
  listUnsaved();
  refresh({ isAnswer: true }).catch(markStale);
}

// Kept for the submit event, which in older browsers does not name its button.
let click = null;

document.addEventListener("click", (event) => {
  const { target } = event;
  click = { button: target.closest("button, [type=submit]"), isSecond: event.detail > 1 };
  if (target.closest("[data-dismiss]")) clearFailure();
  else if (target.closest("[data-cancel]")) unsaved.forget(keyOf(target.closest("form")));
  else if (target.closest("[data-discard]")) discard(target.closest("[data-discard]").dataset.discard);
});

let sentAt = -Infinity;

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented) return;
  if (!isOurs(form)) {
    if (event.timeStamp - sentAt < DOUBLE_TAP_MS) event.preventDefault();
    else sentAt = event.timeStamp;
    return;
  }
  event.preventDefault();
  const button = event.submitter ?? (click?.button?.form === form ? click.button : null);
  if (isBusy()) return;
  // The second tap of a pair lands on whatever the first has put there.
  if (click?.isSecond && !form.matches("[data-quick]")) form.dispatchEvent(new Event("unsent"));
  else send(form, button);
});

addEventListener("pageshow", ({ persisted }) => persisted && setBusy(false));

// This runs after the page's other scripts, so they hear of the restored values as if typed.
for (const form of [...document.forms].filter((each) => isOurs(each) && unsaved.has(each))) {
  unsaved.reopen(form);
  restored.add(keyOf(form));
  for (const name of Object.keys(unsaved.entriesOf(keyOf(form))))
    controlsOf(form, name)[0]?.dispatchEvent(new Event("input", { bubbles: true }));
}
listUnsaved();
