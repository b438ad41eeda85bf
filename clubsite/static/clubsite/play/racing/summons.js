// Calls a player to a turn whose prompt is scrolled out of view.

const summons = document.getElementById("summons");
const observer = new IntersectionObserver((entries) => show(entries.at(-1).intersectionRatio > 0.9), {
  threshold: [0, 0.9, 1],
});

function show(isInView) {
  const { turn, say } = document.getElementById("state").dataset;
  summons.textContent = say;
  summons.hidden = isInView || !turn;
}

// News replaces the prompt, so it is watched afresh each time.
export function watchPrompt() {
  observer.disconnect();
  observer.observe(document.getElementById("prompt"));
}

summons.addEventListener("click", (event) => {
  event.preventDefault();
  scrollTo(0, 0);
});
