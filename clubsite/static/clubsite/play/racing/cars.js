// Drives the cars along the moves that this page has not shown yet.

import { keepInView, mayAnimate } from "./camera.js";

const CELL_MS = 55;
// However many moves came at once, they are over before the next news is likely to come.
const ALL_MS = 950;

export const spotOf = (element) => JSON.parse(element.dataset.spot);
const pieces = () => [...document.querySelectorAll(".piece")];
const pieceOf = (label) => document.querySelector(`.piece[data-label="${label}"]`);
const outingNow = () => document.getElementById("state").dataset.outing;
const movesNow = () => JSON.parse(document.getElementById("pieces").dataset.moves);

let outing = outingNow();
let seen = movesNow().at(-1)?.event ?? 0;
// Where each car is drawn, which lags behind where it is while moves are waiting.
let drawn = new Map(pieces().map((piece) => [Number(piece.dataset.label), spotOf(piece)]));
let waiting = [];
let frame;

function put(label, [x, y, angle]) {
  const piece = pieceOf(label);
  drawn.set(label, [x, y, angle]);
  piece?.querySelector(".car").setAttribute("transform", `translate(${x} ${y}) rotate(${angle})`);
  piece?.querySelector(".car-label").setAttribute("transform", `rotate(${-angle})`);
}

function between(from, to, part) {
  const turn = ((((to[2] - from[2]) % 360) + 540) % 360) - 180;
  return [from[0] + (to[0] - from[0]) * part, from[1] + (to[1] - from[1]) * part, from[2] + turn * part];
}

// Cars with no move waiting go to where the server has them, as after a crash.
function park() {
  for (const piece of pieces()) {
    const label = Number(piece.dataset.label);
    const isMoving = waiting.some(({ car }) => car === label);
    piece.classList.toggle("moving", isMoving);
    put(label, (isMoving && drawn.get(label)) || spotOf(piece));
  }
}

function takeNewMoves() {
  if (outing !== outingNow()) [outing, seen, drawn, waiting] = [outingNow(), 0, new Map(), []];
  const fresh = movesNow().filter(({ event }) => event > seen);
  seen = fresh.at(-1)?.event ?? seen;
  waiting = mayAnimate() ? [...waiting, ...fresh.filter(({ car }) => drawn.has(car))] : [];
}

// The camera rides with the car `followed`, and `arrived` is called once that has stopped.
export function drive(followed, arrived) {
  cancelAnimationFrame(frame);
  takeNewMoves();
  park();
  const cells = waiting.reduce((sum, { path }) => sum + path.length, 0);
  const cellMs = Math.min(CELL_MS, ALL_MS / cells);
  const isRiding = () => waiting.some(({ car }) => car === followed);
  if (!isRiding()) arrived();
  let last = performance.now();
  const step = () => {
    let cellsDue = (performance.now() - last) / cellMs;
    last = performance.now();
    while (waiting.length && cellsDue > 0) {
      const [move] = waiting;
      move.way ??= [drawn.get(move.car), ...move.path];
      const along = Math.min((move.along ?? 0) + cellsDue, move.path.length);
      cellsDue = along < move.path.length ? 0 : cellsDue - (along - (move.along ?? 0));
      move.along = along;
      put(move.car, between(move.way[Math.floor(along)], move.way[Math.ceil(along)], along % 1));
      if (move.car === followed) keepInView(drawn.get(followed));
      if (along < move.path.length) break;
      waiting.shift();
      park();
      if (move.car === followed && !isRiding()) arrived();
    }
    if (waiting.length) frame = requestAnimationFrame(step);
  };
  step();
}
