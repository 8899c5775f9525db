// Teaching from photos, and keeping the dice that are shown out of the game.
import { send } from "../js/requests.js";

const RENEW_EVERY = 45_000;

document.addEventListener("change", async ({ target: input }) => {
  if (!input.matches("[data-teach-url]")) return;
  const photos = [...input.files];
  input.value = "";
  if (!input.form.reportValidity()) return;
  const url = new URL(input.dataset.teachUrl, location);
  url.searchParams.set("face", input.form.elements.face.value);
  const failures = document.getElementById("failed-photos");
  failures.replaceChildren();
  input.setAttribute("aria-busy", "true");
  for (const photo of photos) {
    await send(url, photo, "POST", (message) => failures.append(failure(photo, message)));
  }
  input.removeAttribute("aria-busy");
});

function failure(photo, message) {
  const note = Object.assign(document.createElement("p"), { className: "notice bad" });
  note.append(Object.assign(document.createElement("bdi"), { textContent: photo.name }), `: ${message}`);
  return note;
}

const pause = document.querySelector("[data-pauses-scoring]")?.dataset.pausesScoring;
if (pause) {
  const renew = () => send(pause, { on: true });
  addEventListener("pageshow", renew);
  setInterval(renew, RENEW_EVERY);
  addEventListener("pagehide", () => navigator.sendBeacon(pause, JSON.stringify({ on: false })));
}
