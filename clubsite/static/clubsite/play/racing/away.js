// On a page beside the race: says when it is the player's turn, since their clock is running.

const POLL_MS = 2000;

const summons = document.getElementById("summons");
const title = document.title;
let etag = "";

async function poll() {
  const reply = await fetch(`${summons.href}?news`, { cache: "no-store", headers: { "If-None-Match": etag } });
  if (reply.status !== 200) return;
  const { turn, say } = new DOMParser()
    .parseFromString(await reply.text(), "text/html")
    .getElementById("state").dataset;
  etag = reply.headers.get("ETag");
  summons.textContent = say;
  summons.hidden = !turn;
  document.title = turn ? `${say} · ${title}` : title;
}

// The next poll makes up for one that fails.
const keepPolling = () =>
  poll()
    .catch(() => {})
    .then(() => setTimeout(keepPolling, POLL_MS));
keepPolling();
