// The result sheet: draws the two lists, and turns taps into changes of the order.

import { draftSaver } from "./sheet-draft.js";
import * as order from "./sheet-order.js";

const DOUBLE_TAP_MS = 250;

const byId = (id) => document.getElementById(id);
const form = byId("task");
const { entered } = JSON.parse(byId("sheet-setup").textContent);
const save = draftSaver(form, byId("sheet").dataset, byId("saved"));
const history = [];
let rows = order.fromServer(JSON.parse(form.elements.rows.value || "[]"));

// Only a sheet in progress has cars still running, to count between the finishers and the cars out.
const racing = !form.elements.reason;
const waiting = () => entered.filter((entry) => !rows.some((row) => row.driver === entry.driver));

function line(template, values) {
  const item = byId(template).content.firstElementChild.cloneNode(true);
  item.style.setProperty("--team", entered.find((entry) => entry.team === values.team)?.colour || "var(--pb-line)");
  for (const part of item.querySelectorAll("[data-show]")) part.textContent = values[part.dataset.show];
  for (const part of item.querySelectorAll("[data-if]")) part.hidden = !values[part.dataset.if];
  return item;
}

function waitingLine(entry) {
  const item = line("waiting-row", entry);
  const out = item.querySelector("[data-do=retire]");
  out.ariaLabel = `${out.textContent}: ${entry.driver}`;
  return item;
}

function placedLine(row, place) {
  const values = { ...row, place, shares: row.step === 0, classifiable: order.classifiable(row), given: row.given_points !== null };
  const item = line("placed-row", values);
  for (const input of item.querySelectorAll("[data-set]")) {
    const value = values[input.dataset.set];
    if (input.options && ![...input.options].some((option) => option.value === value)) input.add(new Option(value, value));
    input[input.type === "checkbox" ? "checked" : "value"] = value ?? "";
  }
  const tag = item.querySelector("[data-show=status]");
  tag.textContent = item.querySelector("[data-set=status]").selectedOptions[0].text;
  tag.hidden = row.status === "finished";
  return item;
}

function draw() {
  const sent = order.toServer(rows);
  const running = racing && !byId("preview") ? waiting().filter((entry) => !entry.reserve && !entry.banned).length : 0;
  const place = ({ position }, index) => (position ? position + (index >= order.frontier(rows) ? running : 0) : "–");
  byId("waiting").replaceChildren(...waiting().map(waitingLine));
  byId("placed").replaceChildren(...rows.map((row, index) => placedLine(row, place(sent[index], index))));
  byId("undo").disabled = !history.length;
  form.elements.rows.value = JSON.stringify(sent);
}

function changed() {
  draw();
  form.dispatchEvent(new Event("change"));
  save();
}

// `edit` returns the index of the row whose details stay open, if any.
function change(edit, control) {
  history.push(structuredClone(rows));
  const open = edit();
  changed();
  const item = byId("placed").children[open];
  if (!item) return;
  item.querySelector("details").open = true;
  item.querySelector(control)?.focus();
}

const indexOf = (element) => [...element.closest("ul, ol").children].indexOf(element.closest("li"));

let tappedAt = 0;
byId("waiting").addEventListener("click", (event) => {
  const button = event.target.closest("[data-do]");
  // The list closes up under the finger, so a double tap would place the next driver too.
  if (!button || (event.detail > 1 && event.timeStamp - tappedAt < DOUBLE_TAP_MS)) return;
  tappedAt = event.timeStamp;
  const index = indexOf(button);
  change(() => order.add(rows, waiting()[index], button.dataset.do === "finish" ? "finished" : "retired"));
  const left = byId("waiting").children;
  (left[Math.min(index, left.length - 1)]?.querySelector("button") ?? byId("undo")).focus({ preventScroll: true });
});

byId("placed").addEventListener("click", (event) => {
  const action = event.target.closest("[data-do]")?.dataset.do;
  if (!action) return;
  const index = indexOf(event.target);
  const edits = {
    up: () => order.swap(rows, index, index - 1),
    down: () => order.swap(rows, index, index + 1),
    remove: () => order.remove(rows, index),
    again: () => order.add(rows, rows[index], "finished"),
  };
  change(edits[action], `[data-do=${action}]`);
});

byId("placed").addEventListener("change", ({ target: input }) => {
  const { set: key } = input.dataset;
  const index = indexOf(input);
  if (input.type === "number" || input.type === "text") {
    // Not redrawn, so that the tap which left this box still lands where it was aimed.
    history.push(structuredClone(rows));
    order.set(rows, index, key, input.value === "" ? null : input.value);
    form.elements.rows.value = JSON.stringify(order.toServer(rows));
    byId("undo").disabled = false;
    save();
  } else {
    change(() => order.set(rows, index, key, input.type === "checkbox" ? input.checked : input.value), `[data-set=${key}]`);
  }
});

byId("undo").addEventListener("click", () => {
  rows = history.pop();
  changed();
});

draw();
