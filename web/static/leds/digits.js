// Seven-segment displays, drawn from the bytes that the real ones get.

// Segments A to G, then the dot: bits 0 to 7.
const STROKES = ["3 1h6", "11 3v6", "11 13v6", "3 21h6", "1 13v6", "1 3v6", "3 11h6", "14 21h0"];
const DIGIT_WIDTH = 17;

function drawDigit(segments, place) {
  const paths = STROKES.map(
    (stroke, bit) => `<path d="M${stroke}" class="${(segments >> bit) & 1 ? "lit" : ""}"/>`,
  );
  return `<g transform="translate(${place * DIGIT_WIDTH})">${paths.join("")}</g>`;
}

function drawDisplay(digits) {
  const box = `-1 -1 ${digits.length * DIGIT_WIDTH} 24`;
  return `<svg viewBox="${box}">${digits.map(drawDigit).join("")}</svg>`;
}

export function drawDisplays(element, displays) {
  element.innerHTML = displays.map(drawDisplay).join("");
}
