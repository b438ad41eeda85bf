// Keeps the page's [data-live] part up to date, and sends its [data-quick] forms without a reload.
// Once it has been typed in, only its [data-always] part is, if it has one.

const POLL_MS = 2000;
const TIMEOUT_MS = 10000;

const region = () => document.querySelector("[data-live]");
const always = () => region().querySelector("[data-always]");
const request = (address, options) => fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS), ...options });
// A page that answers a form, or has been typed in, holds something that a refresh would lose.
let typing = Boolean(document.querySelector("[data-live] [role=alert]:not([hidden])"));
let queue = Promise.resolve();

function showOffline(offline) {
  const notice = region()?.querySelector("[data-offline]");
  if (notice) notice.hidden = !offline;
}

function replace(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("[data-live]");
  if (!fresh) return location.assign(location.pathname);
  const old = region();
  const focused = document.activeElement.id;
  for (const details of old.querySelectorAll("details[id][open]")) fresh.querySelector(`#${CSS.escape(details.id)}`)?.setAttribute("open", "");
  for (const input of old.querySelectorAll("[data-typed][id]")) {
    const twin = fresh.querySelector(`#${CSS.escape(input.id)}`);
    if (!twin) continue;
    Object.assign(twin, { value: input.value, checked: input.checked });
    twin.dataset.typed = "";
  }
  old.replaceWith(fresh);
  document.getElementById(focused)?.focus({ preventScroll: true });
}

function replaceAlways(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("[data-live]");
  if (!fresh) return;
  const focused = document.activeElement.id;
  always().replaceWith(fresh.querySelector("[data-always]"));
  document.getElementById(focused)?.focus({ preventScroll: true });
  region().dataset.live = fresh.dataset.live;
}

async function poll() {
  if (document.hidden || !region()) return;
  const stamp = await request("?stamp");
  if (!region().querySelector("form")) showOffline(!stamp.ok);
  if (!stamp.ok || stamp.redirected || (typing && !always()) || (await stamp.text()) === region().dataset.live) return;
  const page = await request(location.href);
  const html = await page.text();
  if (page.ok && !typing) replace(html);
  else if (page.ok && always()) replaceAlways(html);
}

function pollAgain() {
  queue = queue.then(poll).catch(() => region()?.querySelector("form") || showOffline(true));
  queue.then(() => setTimeout(pollAgain, POLL_MS));
}

document.addEventListener("input", ({ target }) => {
  typing ||= target.matches("[data-live] *");
  target.dataset.typed = "";
});
document.addEventListener("focusin", ({ target }) => (typing ||= target.matches("[data-live] :is(input, select, textarea):not([readonly])")));

// In the capturing phase, ahead of the panel's guard against double taps: these may come quickly.
document.addEventListener(
  "submit",
  (event) => {
    if (!event.target.matches("[data-quick]")) return;
    event.preventDefault();
    const body = new FormData(event.target, event.submitter);
    queue = queue
      .then(async () => replace(await (await request(location.pathname, { method: "POST", body })).text()))
      .catch(() => showOffline(true));
  },
  true,
);

setTimeout(pollAgain, POLL_MS);
