// The marshal's page: draws the book, and turns presses into taps.

import { Book } from "./marshal-book.js";
import { elapsed, readTime, tally, writeTime } from "./marshal-taps.js";

const BOUNCE_MS = 350;
const BOUNCE_PIXELS = 12;
// These are meant to be pressed several times running.
const COUNTERS = ["roll", "overshot", "top_roll", "debris", "undo"];

const byId = (id) => document.getElementById(id);
const root = byId("marshal");
const book = new Book(root.dataset, draw);

const driverOf = (lap) => book.kept.night?.drivers.find((driver) => driver.id === lap.driver) ?? { factor: 1 };

function fill(element, values) {
  for (const part of element.querySelectorAll("[data-show]")) {
    const text = String(values[part.dataset.show] ?? "");
    if (part.dataset.show in values && part.textContent !== text) part.textContent = text;
  }
  for (const part of element.querySelectorAll("[data-if]")) if (part.dataset.if in values) part.hidden = !values[part.dataset.if];
  return element;
}

// Left alone unless it has changed, so that a button is not swapped under a thumb.
function list(id, template, items) {
  const wanted = JSON.stringify(items);
  if (byId(id).dataset.items === wanted) return;
  byId(id).dataset.items = wanted;
  const made = items.map((item) => fill(byId(template).content.firstElementChild.cloneNode(true), item));
  for (const [index, element] of made.entries()) element.dataset.id = items[index].id;
  byId(id).replaceChildren(...made);
}

// The d20s still owed. The server's word holds once it has every tap. Until then, count them here.
function standing(lap, counted) {
  const { night } = book.kept;
  const driver = driverOf(lap);
  if (lap.sent === lap.taps.length && driver.lap) return driver.lap;
  const lost = counted.engine_dice.filter((face) => face && face <= night.figure).length;
  const punctured = counted.debris_dice.some((face) => face && face <= 4);
  const alive = !counted.failed && lost < driver.engine && !punctured;
  const debris = night.all_debris ? night.debris.length : counted.debris_crossed;
  return {
    failure: "",
    against_par: "",
    engine_left: driver.engine - lost,
    handling_left: punctured ? 0 : 1,
    engine_owed: alive ? Math.max(counted.top_rolls - counted.engine_dice.length, 0) : 0,
    debris_owed: alive ? Math.max(debris - counted.debris_dice.length, 0) : 0,
    dice: [...counted.engine_dice, ...counted.debris_dice].map((face) => face ?? "?"),
  };
}

function lapValues(lap) {
  const { night } = book.kept;
  const [driver, counted] = [driverOf(lap), tally(lap.taps)];
  const verdict = standing(lap, counted);
  const penalties = counted.overshot * driver.factor;
  const owed = verdict.engine_owed + verdict.debris_owed;
  byId("finish").disabled = !counted.rolls;
  byId("debris").disabled = !night.debris.length || night.all_debris;
  return {
    ...driver,
    ...counted,
    ...verdict,
    penalties,
    total: verdict.failure || counted.failed ? "–" : counted.rolls + penalties,
    to_beat: !counted.over && night.to_beat,
    figure: night.figure,
    has_debris: night.debris.length,
    debris: night.debris.join(", "),
    running: !counted.over,
    can_start: !counted.started && counted.time === undefined,
    ticking: counted.started && counted.time === undefined,
    stopped: counted.time !== undefined,
    time: writeTime(counted.time),
    owed,
    debris_owed: !verdict.engine_owed && verdict.debris_owed,
    settled: !owed,
    has_dice: verdict.dice.length,
    dice: verdict.dice.join(", "),
  };
}

function draw() {
  const { night, laps } = book.kept;
  const lap = night && book.lap;
  const waiting = (night?.open ? night.drivers : [])
    .filter((driver) => (driver.to_run || driver.lap?.resume) && !book.unsent.some((own) => own.driver === driver.id))
    .map(({ id, name, lap }) => ({ id, name, resume: Boolean(lap?.resume) }));
  const pending = book.unsent.length;
  const status = { saved: book.online && !pending, sending: book.online && book.unsent.some((own) => !own.error), offline: !book.online };
  fill(byId("status"), status);
  if (lap) fill(root.querySelector(".lap"), lapValues(lap));
  fill(root, { closed: !night?.open, nobody: night?.open && !waiting.length });
  fill(root, { lap, choosing: night && !lap });
  list("drivers", "driver", waiting);
  const refused = laps.filter((own) => own.error).map((own) => ({ own, counted: tally(own.taps) }));
  list("refused", "refusal", refused.map(({ own, counted }) => ({ ...counted, id: own.key, name: driverOf(own).name, error: own.error, time: writeTime(counted.time) })));
}

function stopWatch() {
  const { started, time } = tally(book.lap.taps);
  if (started && time === undefined) book.tap("time", elapsed(started));
}

const lapNamed = (id) => book.kept.laps.find((lap) => lap.key === id);
const presses = {
  choose: ({ id }) => book.open(id, driverOf({ driver: id }).lap?.resume),
  start: () => book.tap("start", Date.now()),
  stop: stopWatch,
  finish() {
    if (!byId("time").reportValidity()) return;
    stopWatch();
    book.tap("finish");
  },
  fail({ value }) {
    root.querySelector(".fail").open = false;
    book.tap("fail", value);
  },
  die({ value }) {
    const { engine_owed, debris_owed } = standing(book.lap, tally(book.lap.taps));
    if (engine_owed || debris_owed) book.tap(engine_owed ? "engine_die" : "debris_die", Number(value) || null);
  },
  // With nothing left to undo, it was the wrong driver.
  undo: () => (tally(book.lap.taps).begun ? book.tap("undo") : book.close()),
  next: () => book.close(),
  retry: ({ id }) => book.retry(lapNamed(id)),
  discard: ({ id }) => book.discard(lapNamed(id)),
};

// A second tap on the spot would land on whatever the first one has just put under the thumb.
let previous = { timeStamp: -Infinity };
const isBounce = (event) =>
  event.detail > 0 && event.timeStamp - previous.timeStamp < BOUNCE_MS && Math.hypot(event.x - previous.x, event.y - previous.y) < BOUNCE_PIXELS;

root.addEventListener("click", (event) => {
  const button = event.target.closest("[data-tap]");
  if (!button || isBounce(event)) return;
  const { tap, value } = button.dataset;
  if (!COUNTERS.includes(tap)) previous = event;
  if (presses[tap]) presses[tap]({ value, id: button.closest("[data-id]")?.dataset.id });
  else book.tap(tap);
  navigator.vibrate?.(15);
});

byId("time").addEventListener("change", ({ target: input }) => {
  const time = readTime(input.value);
  input.setCustomValidity(input.value && time === null ? input.dataset.wrong : "");
  if (!input.reportValidity() || time === null) return;
  input.value = "";
  book.tap("time", time);
});

byId("name").value = book.kept.marshal;
byId("name").addEventListener("input", ({ target }) => book.change({ marshal: target.value }));

setInterval(() => {
  const started = book.lap && tally(book.lap.taps).started;
  if (started) byId("clock").textContent = writeTime(elapsed(started)).slice(0, -1);
}, 100);

draw();
book.sync();
