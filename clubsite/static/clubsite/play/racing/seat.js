// Leads a player back to their car, if the league's pages have brought them to the spectators'.
// Only this tab remembers the link, as its Back button does.

const { race, seated } = document.getElementById("race").dataset;
const key = `seat:${race}`;
const notice = document.getElementById("own-seat");

try {
  if (seated !== undefined) sessionStorage.setItem(key, location.pathname);
  if (notice && sessionStorage.getItem(key) && !("over" in document.getElementById("state").dataset)) {
    notice.querySelector("a").href = sessionStorage.getItem(key);
    notice.hidden = false;
  }
} catch {
  // The browser's storage is switched off, and the race page works without it.
}
