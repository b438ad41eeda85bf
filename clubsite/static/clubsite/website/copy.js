// The buttons that copy a text to the clipboard.

async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // The clipboard's own interface needs HTTPS, which a laptop on a home network lacks.
    return document.execCommand("copy");
  }
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copies]");
  if (!button) return;
  const copied = await copy(document.getElementById(button.dataset.copies));
  for (const status of document.querySelectorAll(".pb-to-copy [role=status]")) status.textContent = "";
  button.parentElement.querySelector("[role=status]").textContent = button.dataset[copied ? "done" : "failed"];
  if (copied) button.focus();
});
