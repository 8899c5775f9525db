// Zones are moved and sized by pointer or keyboard, and saved when they are let go.
import { send } from "../js/requests.js";

const EDGES = ["left", "top", "right", "bottom"];
const SMALLEST = 0.08;
const STEP = 0.01;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const editor = document.querySelector("[data-zones]");
const zones = [...editor.querySelectorAll(".zone")];
const edgesOf = (zone) => EDGES.map((edge) => Number(zone.style.getPropertyValue(`--${edge}`)));
const within = (value, low, high) => Math.min(Math.max(value, low), high);

/** One axis of a zone after a drag: `near` and `far` say which of its ends are held. */
function dragged(start, end, by, near, far) {
  if (near) return [within(start + by, 0, end - SMALLEST), end];
  if (far) return [start, within(end + by, start + SMALLEST, 1)];
  const shift = within(by, -start, 1 - end);
  return [start + shift, end + shift];
}

function reshape(zone, [left, top, right, bottom], [across, down], corner = "") {
  [left, right] = dragged(left, right, across, corner.includes("left"), corner.includes("right"));
  [top, bottom] = dragged(top, bottom, down, corner.includes("top"), corner.includes("bottom"));
  [left, top, right, bottom].forEach((value, place) => {
    zone.style.setProperty(`--${EDGES[place]}`, value.toFixed(4));
  });
}

function save() {
  const all = zones.map(edgesOf);
  if ("tray" in editor.dataset) send(editor.dataset.zones, { tray: all[0] });
  else send(editor.dataset.zones, { zones: all }, "PUT");
}

for (const zone of zones) {
  zone.addEventListener("pointerdown", (down) => {
    const start = edgesOf(zone);
    const { width, height } = editor.getBoundingClientRect();
    zone.setPointerCapture(down.pointerId);
    zone.onpointermove = (move) => {
      const by = [(move.clientX - down.clientX) / width, (move.clientY - down.clientY) / height];
      reshape(zone, start, by, down.target.dataset.corner);
    };
  });
  zone.addEventListener("lostpointercapture", () => {
    zone.onpointermove = null;
    save();
  });
  zone.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const by = ARROWS[event.key].map((sign) => sign * STEP);
    reshape(zone, edgesOf(zone), by, event.shiftKey ? "right bottom" : "");
  });
  zone.addEventListener("keyup", (event) => event.key in ARROWS && save());
}
