// The view of the board. It goes where the page points it, until a hand moves it.

// Scales are in pixels for each of the picture's units. A cell is 40 units by 30.
const CLOSEST = 3;
const ZOOM_STEP = 1.4;
const PAN_STEP_PX = 60;
const TAP_SLOP_PX = 8;
const GLIDE_MS = 280;
// What the signs and buttons over the board take up, and half a cell besides.
const CLEAR_PX = { left: 26, right: 72, top: 50, bottom: 26 };
const CARS_READABLE_AT = 0.55;

const board = document.getElementById("board");
const followButton = document.getElementById("follow");
const [, , width, height] = board.dataset.whole.split(" ").map(Number);
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const fingers = new Map();

export const mayAnimate = () => !document.hidden && !matchMedia("(prefers-reduced-motion: reduce)").matches;

let view = { x: width / 2, y: height / 2, scale: 1 };
let aim = () => whole();
let isHeld = false;
let gliding;
let dragged = 0;

const size = () => board.getBoundingClientRect();

export function whole() {
  return { x: width / 2, y: height / 2, scale: Math.min(size().width / width, size().height / height) };
}

// The closest view of all these spots, within limits. If they do not fit, the first ones win.
// `ticker` is the height of any words along the bottom of the board.
export function around(spots, least, most, ticker = 0) {
  const room = [size().width - CLEAR_PX.left - CLEAR_PX.right, size().height - CLEAR_PX.top - CLEAR_PX.bottom - ticker];
  const fit = (some) => {
    const [xs, ys] = [0, 1].map((axis) => some.map((spot) => spot[axis]));
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    return {
      x: (left + right) / 2,
      y: (top + bottom) / 2,
      scale: Math.min(room[0] / (right - left + 1), room[1] / (bottom - top + 1), most),
    };
  };
  const kept = [];
  for (const spot of spots) if (!kept.length || fit([...kept, spot]).scale >= least) kept.push(spot);
  const found = fit(kept);
  const [right, down] = [CLEAR_PX.right - CLEAR_PX.left, CLEAR_PX.bottom + ticker - CLEAR_PX.top].map(
    (pixels) => pixels / 2 / found.scale,
  );
  return { ...found, x: found.x + right, y: found.y + down };
}

function show({ x, y, scale }) {
  const pixels = size();
  if (!pixels.width || !pixels.height || !(scale > 0)) return;
  view = { x: clamp(x, 0, width), y: clamp(y, 0, height), scale };
  const [across, down] = [pixels.width / scale, pixels.height / scale];
  board.setAttribute(
    "viewBox",
    [view.x - across / 2, view.y - down / 2, across, down].map((n) => n.toFixed(1)).join(" "),
  );
  board.style.setProperty("--grow", clamp(CARS_READABLE_AT / scale, 1, 4).toFixed(1));
}

function glide(to) {
  cancelAnimationFrame(gliding);
  if (!mayAnimate()) return show(to);
  const [from, began] = [view, performance.now()];
  const step = () => {
    const part = 1 - (1 - Math.min((performance.now() - began) / GLIDE_MS, 1)) ** 3;
    const mix = (key) => from[key] + (to[key] - from[key]) * part;
    show({ x: mix("x"), y: mix("y"), scale: mix("scale") });
    if (part < 1) gliding = requestAnimationFrame(step);
  };
  step();
}

function hold(held) {
  cancelAnimationFrame(gliding);
  isHeld = held;
  if (!held && document.activeElement === followButton) board.focus({ preventScroll: true });
  followButton.hidden = !held;
}

// `target` works the view out, and is asked again whenever the board changes size.
export function point(target, { atOnce = false } = {}) {
  aim = target;
  if (!isHeld) (atOnce ? show : glide)(aim());
}

export function release() {
  hold(false);
}

// Moves only as far as it takes to have the spot well inside the view.
export function keepInView([x, y], share = 0.25) {
  if (isHeld) return;
  const [across, down] = [size().width, size().height].map((pixels) => (pixels * share) / view.scale);
  const to = { ...view, x: clamp(view.x, x - across, x + across), y: clamp(view.y, y - down, y + down) };
  if (to.x === view.x && to.y === view.y) return;
  cancelAnimationFrame(gliding);
  show(to);
}

export function pan(right, down) {
  hold(true);
  show({ ...view, x: view.x + right / view.scale, y: view.y + down / view.scale });
}

// About a place on the screen, which stays where it is.
function zoom(factor, at) {
  hold(true);
  const box = size();
  const scale = clamp(view.scale * factor, Math.min(whole().scale, view.scale), CLOSEST);
  const [right, down] = at ? [at.x - box.x - box.width / 2, at.y - box.y - box.height / 2] : [0, 0];
  const shift = 1 / view.scale - 1 / scale;
  show({ x: view.x + right * shift, y: view.y + down * shift, scale });
}

export const commands = {
  in: () => zoom(ZOOM_STEP),
  out: () => zoom(1 / ZOOM_STEP),
  whole: () => {
    hold(true);
    glide(whole());
  },
  follow: () => {
    hold(false);
    glide(aim());
  },
  ArrowLeft: () => pan(-PAN_STEP_PX, 0),
  ArrowRight: () => pan(PAN_STEP_PX, 0),
  ArrowUp: () => pan(0, -PAN_STEP_PX),
  ArrowDown: () => pan(0, PAN_STEP_PX),
};

board.addEventListener("pointerdown", (event) => {
  if (event.button) return;
  if (event.isPrimary) fingers.clear();
  fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  dragged = fingers.size > 1 ? Infinity : 0;
});

addEventListener("pointermove", (event) => {
  const [was, now] = [fingers.get(event.pointerId), { x: event.clientX, y: event.clientY }];
  if (!was) return;
  const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
  dragged = Math.max(dragged, apart(was, now));
  if (dragged <= TAP_SLOP_PX) return;
  fingers.set(event.pointerId, now);
  const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
  pan((was.x - now.x) / fingers.size, (was.y - now.y) / fingers.size);
  if (other && apart(was, other))
    zoom(apart(now, other) / apart(was, other), { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 });
});

for (const name of ["pointerup", "pointercancel"]) addEventListener(name, (event) => fingers.delete(event.pointerId));

// A drag that ends on a lit cell is not a move.
board.addEventListener("click", (event) => dragged > TAP_SLOP_PX && event.stopPropagation(), true);

board.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    zoom(Math.exp(-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -120, 120) / 400), {
      x: event.clientX,
      y: event.clientY,
    });
  },
  { passive: false },
);

for (const button of document.querySelectorAll("[data-camera]"))
  button.addEventListener("click", commands[button.dataset.camera]);

new ResizeObserver(() => {
  cancelAnimationFrame(gliding);
  show(isHeld ? view : aim());
}).observe(board);
