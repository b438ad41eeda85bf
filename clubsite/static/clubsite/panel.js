// Small comforts for the panel's forms.

for (const input of document.querySelectorAll("[data-time-zone]")) {
  input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

// An error must not hide in a folded section.
for (const details of document.querySelectorAll("details")) details.open ||= Boolean(details.querySelector(".pb-error"));

// A preview is of the form as it was sent, so the next change takes it away.
const form = document.getElementById("task");
form?.addEventListener("change", () => {
  const confirm = form.querySelector("[name=confirm]");
  if (confirm) confirm.disabled = true;
  document.getElementById("preview")?.classList.add("pb-outdated");
});
