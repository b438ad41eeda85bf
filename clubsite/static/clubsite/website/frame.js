// Dresses the framed widget like the page around it, as far as a frame can.

const options = new URLSearchParams(location.search);
const { style } = document.documentElement;
// Only a page of the same origin can be read, as when a static copy sits on the club's own site.
const around = window.frameElement && parent.getComputedStyle(frameElement);

function colour(name) {
  const text = options.get(name) ?? "";
  return [text, `#${text}`].find((value) => CSS.supports("color", value));
}

const ink = colour("color") ?? around?.color;
if (ink) {
  // A frame is only see-through while its colour scheme is its host's.
  Object.assign(style, { color: ink, backgroundColor: "transparent", colorScheme: around?.colorScheme ?? "normal" });
}
if (colour("background")) {
  style.backgroundColor = colour("background");
  const [red, green, blue] = getComputedStyle(document.documentElement).backgroundColor.match(/[\d.]+/g);
  if (!ink) style.color = 0.3 * red + 0.59 * green + 0.11 * blue > 128 ? "black" : "white";
}
style.fontFamily = options.get("font") ?? around?.fontFamily ?? "";

// A static host ignores the query, so these are passed on here.
for (const name of ["top", "refresh"]) {
  if (options.has(name)) document.querySelector("pitboard-table").setAttribute(name, options.get(name));
}
