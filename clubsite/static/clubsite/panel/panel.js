// Small comforts for the panel's forms.

import { controlsOf, defaultOf, same, typedValue } from "../ui/forms/fields.js";
import { isBusy } from "../ui/forms/sending.js";

for (const input of document.querySelectorAll("[data-time-zone]")) {
  input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

// An error must not hide in a folded section.
for (const details of document.querySelectorAll("details"))
  details.open ||= Boolean(details.querySelector(".pb-error"));

// A preview is of the form as it was sent, so the next change takes it away.
const form = document.getElementById("task");
form?.addEventListener("change", () => {
  const confirm = form.querySelector("[name=confirm]");
  if (confirm) confirm.disabled = true;
  document.getElementById("preview")?.classList.add("pb-outdated");
});

// A sheet is read again as soon as one of its menus changes. The new page then comes back to it.
const menus = [...document.querySelectorAll("[data-reads-again]")];
function readAgain(menu) {
  document.body.dataset.lastMenu = menu.name;
  // After the form's own listeners have heard of the change, and any page on its way has come.
  setTimeout(() => {
    if (!menu.isConnected) return;
    if (isBusy()) readAgain(menu);
    else document.getElementById("read-again").click();
  }, 20);
}
for (const menu of menus) {
  menu.addEventListener("change", () => {
    for (const twin of menus) if (twin.name === menu.name) twin.value = menu.value;
    readAgain(menu);
  });
}
const lastMenu = menus.find(({ name }) => name === document.body.dataset.lastMenu);
delete document.body.dataset.lastMenu;
if (lastMenu) {
  lastMenu.closest("details")?.setAttribute("open", "");
  lastMenu.focus();
  // It was changed while this page was on its way.
  const controls = controlsOf(form, lastMenu.name);
  if (!same(typedValue(controls), defaultOf(controls))) readAgain(lastMenu);
}
