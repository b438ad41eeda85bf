// Makes a part of the page like a fresh copy of it, by changing only what differs. Replacing it
// would close the keyboard of whoever is typing, and swap a button under a thumb.

import { Idiomorph } from "./vendor/idiomorph-0.8.0.esm.js";

// Idiomorph gives a field the value of its twin, so the twin gets what was typed.
function keepTyping(old, fresh) {
  if (old.type === "radio" || old.type === "checkbox") {
    fresh.checked = old.checked;
    return;
  }
  if (fresh.matches("input:not([value])")) fresh.defaultValue = "";
  fresh.value = old.value;
}

// `isTyped` picks the fields that keep their value, and `stays` the nodes that outlast the copy.
export function morph(old, fresh, { isTyped, stays = () => false }) {
  Idiomorph.morph(old, fresh, {
    callbacks: {
      beforeNodeMorphed(node, twin) {
        if (node.matches?.("input, select, textarea") && isTyped(node)) keepTyping(node, twin);
      },
      beforeNodeRemoved: (node) => !stays(node),
      beforeAttributeUpdated: (name, _node, how) => name !== "open" || how !== "remove",
    },
  });
}
