// Keeps each on-screen strip in step with what its board is sent.

import { drawDisplays } from "./digits.js";

// The lights change at most eight times a second.
const EVERY_MS = 100;
const AFTER_FAILURE_MS = 2000;

// An LED's level is linear light, and a dim LED is still plain to see on a table.
function onScreen(level, brightness) {
  return Math.round(255 * Math.min(1, level / (2.55 * brightness)) ** (1 / 2.2));
}

function drawPixels(row, { pixels, owners, brightness }) {
  while (row.children.length > pixels.length) row.lastChild.remove();
  while (row.children.length < pixels.length) row.append(document.createElement("i"));
  pixels.forEach((pixel, index) => {
    const led = row.children[index];
    led.className = owners[index] === null ? "" : `seat-${owners[index]}`;
    led.title = `${index + 1}: ${pixel.join(", ")}`;
    led.style.color = `rgb(${pixel.map((level) => onScreen(level, brightness))})`;
  });
}

const drawn = new WeakMap();

function draw(element, strip) {
  const look = JSON.stringify(strip);
  if (!strip || drawn.get(element) === look) return;
  drawn.set(element, look);
  drawPixels(element.querySelector(".led-pixels"), strip);
  drawDisplays(element.querySelector(".led-displays"), strip.digits);
  const sentence = strip.dimmed ? element.dataset.dimmed : element.dataset.current;
  element.querySelector(".led-current").textContent = sentence.replace("{}", strip.milliamps);
}

async function refresh() {
  const elements = document.querySelectorAll("[data-strip]");
  if (document.hidden || !elements.length) return;
  const response = await fetch("/api/leds/strips");
  if (!response.ok) throw new Error(response.statusText);
  const strips = await response.json();
  for (const element of elements) draw(element, strips[element.dataset.strip]);
}

// The page itself says when the table cannot be reached.
function keepRefreshing() {
  refresh().then(
    () => setTimeout(keepRefreshing, EVERY_MS),
    () => setTimeout(keepRefreshing, AFTER_FAILURE_MS),
  );
}

keepRefreshing();
