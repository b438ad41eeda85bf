// Saves the sheet as a draft after every change, one request at a time, and keeps trying offline.

const RETRY_MS = 3000;

export function draftSaver(form, words, status) {
  let wanted = false;
  let busy = false;
  let leaving = false;

  function say(text, trouble = false) {
    status.textContent = text;
    status.classList.toggle("pb-error", trouble);
  }

  async function send() {
    const response = await fetch(words.save, { method: "POST", body: new FormData(form) });
    if (response.redirected || response.status === 403) throw new Error(words.signedOut, { cause: "session" });
    const reply = await response.json();
    if (response.ok) {
      form.elements.edition.value = reply.edition;
      document.getElementById("discard").hidden = false;
      say(words.saved);
    } else {
      say(response.status === 409 ? `${reply.error} ${words.conflict}` : reply.error, true);
    }
  }

  async function save() {
    wanted = true;
    if (busy) return;
    busy = true;
    say(words.saving);
    while (wanted && !leaving) {
      wanted = false;
      try {
        await send();
      } catch (error) {
        wanted = true;
        say(error.cause === "session" ? error.message : words.offline, true);
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
    busy = false;
  }

  // Sending the form carries the rows itself.
  form.addEventListener("submit", () => (leaving = true));
  addEventListener("pageshow", () => (leaving = false));
  addEventListener("beforeunload", (event) => {
    if (busy && !leaving) event.preventDefault();
  });
  return save;
}
