// The layout form: its list of places, and saving it.

import { send } from "../js/requests.js";
import { toast } from "../js/widgets/toasts.js";

const NUMBERS = ["leds", "turn", "brightness", "milliamps"];

function placeOf(row) {
  const value = (name) => row.querySelector(`[name=${name}]`).value;
  const led = (name) => (value(name) === "" ? null : value(name) - 1);
  return { player: Number(value("player")), first: led("first"), last: led("last") };
}

function layoutOf(form) {
  const { elements } = form;
  return {
    ...Object.fromEntries(NUMBERS.map((name) => [name, elements[name].valueAsNumber])),
    reverse: elements.reverse.checked,
    display: elements.display.value,
    places: [...form.querySelectorAll("[data-place]")].map(placeOf),
  };
}

function addPlace(form) {
  const row = form.querySelector("template").content.firstElementChild.cloneNode(true);
  const taken = layoutOf(form).places.map((place) => place.player);
  const player = row.querySelector("select");
  const free = [...player.options].find((option) => !taken.includes(Number(option.value)));
  if (!free) return;
  player.value = free.value;
  form.querySelector(".led-places").append(row);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-add-place]")) addPlace(target.closest("form"));
  target.closest("[data-drop-place]")?.closest("[data-place]").remove();
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.layout) return;
  event.preventDefault();
  const saved = await send(form.dataset.layout, layoutOf(form), "PUT");
  if (saved) toast(form.dataset.saved, "good");
});
