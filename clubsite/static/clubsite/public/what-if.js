// Choosing a driver who already has a place swaps the two, so that nobody is placed twice.
const places = [...document.querySelectorAll("select[name=order]")];
let order = [];

// Also on coming back to the page, when the browser has refilled the form.
addEventListener("pageshow", remember);
remember();

function remember() {
  order = places.map((place) => place.value);
}

places.forEach((place, index) => {
  place.addEventListener("change", () => {
    const other = places.find((each) => each !== place && each.value && each.value === place.value);
    if (other) other.value = order[index];
    remember();
  });
});
