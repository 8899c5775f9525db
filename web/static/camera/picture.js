// Polls the newest frame. A stream would hold one of the browser's six connections for good.
const BUSY_MS = 50;
const STILL_MS = 200;
const UNSEEN_MS = 500;

async function follow(figure) {
  const image = figure.querySelector("img");
  let tag = "";
  for (;;) {
    const status = figure.querySelector(".marks")?.dataset.status;
    const wanted = status && !document.hidden;
    if (wanted) tag = await refresh(figure, image, tag).catch(() => tag);
    const pause = !wanted ? UNSEEN_MS : ["rolling", "reading"].includes(status) ? BUSY_MS : STILL_MS;
    await new Promise((resume) => setTimeout(resume, pause));
  }
}

async function refresh(figure, image, after) {
  const side = Math.round(figure.parentElement.clientWidth * Math.min(devicePixelRatio, 1.5));
  const response = await fetch(`${figure.dataset.picture}?${new URLSearchParams({ after, side })}`);
  if (response.status !== 200) return after;
  const shown = image.src;
  image.src = URL.createObjectURL(await response.blob());
  await image.decode().finally(() => URL.revokeObjectURL(shown));
  return response.headers.get("Picture-Tag");
}

document.querySelectorAll("[data-picture]").forEach(follow);
