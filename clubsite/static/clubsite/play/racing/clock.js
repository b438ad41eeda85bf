// The stopwatch and the deadlines, by the server's clock. The phone's may be set to anything.

const SOON_MS = 10_000;
// A smaller difference is only the network's jitter, and would make the stopwatch stutter.
const DRIFT_MS = 300;
const decimals = new Intl.NumberFormat(document.documentElement.lang, {
  minimumIntegerDigits: 2,
  minimumFractionDigits: 1,
});

let offset =
  Number(document.getElementById("race").dataset.now) - performance.getEntriesByType("navigation")[0].responseStart;

export function setClock(serverTime) {
  const found = Number(serverTime) - performance.now();
  if (serverTime && Math.abs(found - offset) > DRIFT_MS) offset = found;
}

function countdown(left) {
  const seconds = Math.max(Math.ceil(left / 1000), 0);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function tick() {
  const now = performance.now() + offset;
  for (const deadline of document.querySelectorAll("[data-until]")) {
    const left = deadline.dataset.until - now;
    if (now < deadline.dataset.from) continue;
    write(deadline.querySelector("small"), deadline.dataset.label);
    write(deadline.querySelector("b"), countdown(left));
    deadline.classList.toggle("soon", left < SOON_MS);
  }
  for (const watch of document.querySelectorAll("[data-since]")) {
    const tenths = Math.max(Math.floor((now - watch.dataset.since) / 100), 0);
    write(watch, `${Math.floor(tenths / 600)}:${decimals.format((tenths % 600) / 10)}`);
  }
}

setInterval(tick, 100);
