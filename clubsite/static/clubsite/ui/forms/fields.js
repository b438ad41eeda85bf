// Reads and writes a form's fields. Controls that share a name are one field, whose value is a list.

const NOT_TYPED = ["hidden", "submit", "button", "password", "file"];
const BOOKKEEPING = ["csrfmiddlewaretoken", "opened"];

const isTick = (control) => control.type === "radio" || control.type === "checkbox";

export const isField = (control) =>
  control.matches("input, select, textarea") && control.name && !NOT_TYPED.includes(control.type);

export const isSubmit = (control) => control.type === "submit";

export const controlsOf = (form, name) =>
  [...form.elements].filter((control) => isField(control) && control.name === name);

export const namesOf = (form) => [...new Set([...form.elements].filter(isField).map((control) => control.name))];

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

// Tells a form from the others, in any copy of its page. Where forms come and go, the hidden
// inputs count too, so that one driver's figures never land in the form of the next.
export function keyOf(form) {
  const name = form.getAttribute("id") ?? form.getAttribute("action") ?? "";
  if (!form.closest("[data-in-place]")) return name;
  const controls = [...form.elements];
  const hidden = controls.filter((control) => control.type === "hidden" && !BOOKKEEPING.includes(control.name));
  const action = controls.find((control) => control.name === "do")?.value;
  return [name, action, controls.some(isField) ? "fields" : "buttons", ...hidden.map((control) => control.value)].join(
    " ",
  );
}

export function typedValue(controls) {
  return controls.flatMap((control) => {
    if (control.options) return [...control.selectedOptions].map((option) => option.value);
    return !isTick(control) || control.checked ? [control.value] : [];
  });
}

// The value that the server wrote into the page.
export function defaultOf(controls) {
  return controls.flatMap((control) => {
    if (isTick(control)) return control.defaultChecked ? [control.value] : [];
    if (!control.options) return [control.defaultValue];
    const chosen = [...control.options].filter((option) => option.defaultSelected);
    return (chosen.length || control.multiple ? chosen : [...control.options].slice(0, 1)).map(
      (option) => option.value,
    );
  });
}

// A field that already has the value is not touched, and so keeps its caret.
export function setValue(controls, value) {
  if (same(typedValue(controls), value)) return;
  for (const [index, control] of controls.entries()) {
    if (isTick(control)) control.checked = value.includes(control.value);
    else if (control.multiple) for (const option of control.options) option.selected = value.includes(option.value);
    else control.value = value[index] ?? "";
  }
}

// The field in words, such as "Rolls: 17".
export function describe(controls) {
  const filled = controls.filter((control) => (isTick(control) ? control.checked : control.value));
  return filled.map((control) => {
    const label = control.labels[0]?.cloneNode(true);
    label?.querySelector("select, textarea")?.remove();
    const group = control.closest("fieldset");
    const title = group?.getAttribute("aria-label") ?? group?.querySelector("legend")?.textContent;
    const parts = isTick(control)
      ? [title, label?.textContent]
      : [label?.textContent, control.selectedOptions?.[0].text ?? control.value];
    return parts
      .filter(Boolean)
      .map((part) => part.trim())
      .join(": ");
  });
}

// What the browser would send. Older ones ignore a button that is given to FormData.
export function bodyOf(form, button) {
  const body = new FormData(form);
  if (button?.name) body.append(button.name, button.value);
  return body;
}

// The button that Enter in this field means: the first of its form to come after it.
export function buttonAfter(control) {
  const controls = [...control.form.elements];
  return controls.slice(controls.indexOf(control)).find(isSubmit) ?? controls.find(isSubmit);
}
