// The keyboard. Tab and Enter reach everything, and these are the short ways.

import { commands } from "./camera.js";
import { moveButtons } from "./turn.js";

const CAMERA = { "+": "in", "=": "in", "-": "out", 0: "whole", f: "follow", F: "follow" };
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

function handle({ key, target, repeat }) {
  // A key that is held down must not play the next decision too.
  if (key === "Enter") return repeat;
  if (target.matches("input:not([type=radio]), select") || target.closest("dialog")) return false;
  const gear = [...document.querySelectorAll(".gear input")].find(({ value }) => value === key);
  const moves = moveButtons();
  if (gear) {
    gear.focus();
    gear.click();
  } else if (key in CAMERA) {
    commands[CAMERA[key]]();
  } else if (key in STEPS && target.id === "board") {
    commands[key]();
  } else if (key in STEPS && moves.length && (moves.includes(target) || target === document.body)) {
    moves.at(moves.includes(target) ? (moves.indexOf(target) + STEPS[key]) % moves.length : 0).focus();
  } else {
    return false;
  }
  return true;
}

document.addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey && !event.altKey && handle(event)) event.preventDefault();
});
