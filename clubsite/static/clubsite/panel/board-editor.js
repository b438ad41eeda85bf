// Draws the board, or says what is wrong with it, as it is typed.

const PAUSE_MS = 250;

const byId = (id) => document.getElementById(id);
const form = byId("task");
const { board, file } = form.elements;
let timer;
let asked = 0;

async function draw() {
  const mine = ++asked;
  const upload = file.files.length > 0;
  const body = new FormData(form);
  file.value = "";
  const reply = fetch(byId("editor").dataset.draw, { method: "POST", body }).then((answer) => answer.json());
  const { text, picture, error } = await reply.catch(() => ({ error: byId("editor").dataset.offline }));
  // A file with a fault goes into the box too, to be mended there.
  if (upload) board.value = text ?? (await body.get("file").slice(0, 100000).text());
  if (mine !== asked) return;
  byId("fault").textContent = error ?? "";
  byId("picture").classList.toggle("pb-outdated", Boolean(error));
  // The server's renderer has escaped every word in it.
  if (!error) byId("picture").innerHTML = picture;
}

board.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(draw, PAUSE_MS);
});
file.addEventListener("change", draw);
byId("shipped").addEventListener("change", ({ target }) => {
  if (!target.value) return;
  board.value = target.value;
  draw();
});
draw();
