// Teaching from photos, and keeping the dice that are shown out of the game.
import { send } from "../js/requests.js";

const RENEW_EVERY = 45_000;

document.addEventListener("change", async ({ target: input }) => {
  if (!input.matches("[data-lesson]")) return;
  const photos = [...input.files];
  input.value = "";
  if (!input.form.reportValidity()) return;
  const url = `${input.dataset.lesson}?face=${encodeURIComponent(input.form.elements.face.value)}`;
  for (const photo of photos) await send(url, photo);
});

const pause = document.querySelector("[data-pauses-scoring]")?.dataset.pausesScoring;
if (pause) {
  const renew = () => send(pause, { on: true });
  addEventListener("pageshow", renew);
  setInterval(renew, RENEW_EVERY);
  addEventListener("pagehide", () => navigator.sendBeacon(pause, JSON.stringify({ on: false })));
}
