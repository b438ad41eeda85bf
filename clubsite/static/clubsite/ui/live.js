// Keeps the page's [data-live] part up to date, by asking for a stamp that changes when it does.

import { refresh, region } from "./forms/region.js";
import { request } from "./forms/request.js";

const POLL_MS = 2000;

let isReplaced = false;

function showOffline(offline) {
  const notice = region()?.querySelector("[data-offline]");
  if (notice) notice.hidden = !offline;
}

async function look() {
  if (document.hidden || !region()) return;
  const stamp = await request("?stamp");
  showOffline(!stamp.ok);
  if (stamp.ok && !stamp.redirected && stamp.text !== region().dataset.live) await refresh();
}

async function poll() {
  if (isReplaced) return;
  await look().catch(() => showOffline(true));
  setTimeout(poll, POLL_MS);
}

// The page that takes this one's place runs this script afresh.
document.addEventListener("replaced", () => (isReplaced = true));
setTimeout(poll, POLL_MS);
