// Films the table and sends one frame at a time, so that a slow network drops frames, not time.
const LONGEST_SIDE = 1280;
const FRAME_MS = 50;
const RETRY_MS = 1000;
const WISH = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } };

const page = document.querySelector("[data-film]");
const part = (name) => page.querySelector(`[data-${name}]`);
const video = page.querySelector("video");
const canvas = document.createElement("canvas");
const url = `${page.dataset.film}?sender=${Math.random().toString(36).slice(2)}`;
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
let wanted = false;

function show(problem = "") {
  part("problem").hidden = !problem;
  if (part("problem").textContent !== problem) part("problem").textContent = problem;
  part("start").hidden = wanted;
  part("stop").hidden = video.hidden = !wanted;
}

function release() {
  video.srcObject?.getTracks().forEach((track) => track.stop());
  video.srcObject = null;
}

async function start() {
  wanted = true;
  show();
  try {
    const stream = await navigator.mediaDevices.getUserMedia({ video: WISH });
    release();
    video.srcObject = stream;
    await video.play();
    while (wanted && video.srcObject === stream && stream.active) await sendFrame();
    if (!wanted) release();
  } catch (error) {
    // Starting again interrupts the start before.
    if (error.name !== "AbortError") stop(page.dataset.refused);
  }
}

function stop(problem) {
  wanted = false;
  release();
  show(problem);
}

async function sendFrame() {
  const began = performance.now();
  const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  canvas.width = Math.round(video.videoWidth * scale);
  canvas.height = Math.round(video.videoHeight * scale);
  canvas.getContext("2d", { willReadFrequently: true }).drawImage(video, 0, 0, canvas.width, canvas.height);
  const body = await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.8));
  const problem = await fetch(url, { method: "POST", body, signal: AbortSignal.timeout(5000) })
    .then(async (response) => (await response.json()).error?.message)
    .catch(() => document.body.dataset.unreachable);
  if (wanted) show(problem);
  await pause(problem ? RETRY_MS : FRAME_MS - (performance.now() - began));
}

part("start").addEventListener("click", start);
part("stop").addEventListener("click", () => stop());
// A phone that slept has taken the camera away.
document.addEventListener("visibilitychange", () => wanted && !document.hidden && start());
if (!navigator.mediaDevices) {
  part("insecure").hidden = false;
  part("start").hidden = true;
}
