// Building a car: its steppers, the points left, and a word for the dice.

import { noteTyping } from "./parts.js";

// 16 consonants and 4 vowels, so that every byte gives one syllable with no bias.
const [CONSONANTS, VOWELS] = ["bdfghjklmnprstvz", "aeio"];
const SYLLABLES = 9;

const fieldsOf = (form) => [...form.querySelectorAll(".stepper input")];
const fieldOf = (button) => button.parentElement.querySelector("input");

// Made here, since a word that the server had chosen would prove nothing.
function randomWord() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(SYLLABLES))];
  return bytes
    .map((byte, n) => (n && n % 3 === 0 ? "-" : "") + CONSONANTS[byte % 16] + VOWELS[(byte >> 4) % 4])
    .join("");
}

function count(form) {
  const counter = form.querySelector("[data-left]");
  const left = fieldsOf(form).reduce(
    (points, field) => points - (field.valueAsNumber || 0),
    Number(counter.dataset.left),
  );
  if (counter.textContent !== String(left)) counter.textContent = left;
  counter.parentElement.classList.toggle("unspent", left !== 0);
  for (const button of form.querySelectorAll("[data-step]")) {
    const { valueAsNumber: points, min, max } = fieldOf(button);
    button.ariaDisabled = button.dataset.step > 0 ? left <= 0 || points >= max : points <= min;
  }
}

export function prepareGarage() {
  for (const counter of document.querySelectorAll("[data-left]")) count(counter.closest("form"));
  const word = document.querySelector("#decision [name=word]");
  if (!word || word.value || word === document.activeElement) return;
  word.value = randomWord();
  noteTyping(word);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("#to-orders")) document.querySelector("details.orders").open = true;
  if (!target.matches("[data-step]") || target.ariaDisabled === "true") return;
  fieldOf(target).stepUp(Number(target.dataset.step));
  noteTyping(fieldOf(target));
  count(target.form);
});

document.addEventListener("input", ({ target }) => target.matches(".stepper input") && count(target.form));
