// Speaks each new call. Every browser has its own switch, so that only one need talk.
import { toast } from "../js/widgets/toasts.js";

const button = document.querySelector("[data-calling]");
const calls = () => [...document.querySelectorAll("[data-call]")];
const isOn = () => localStorage.getItem("calling") === "on";
let heard = new Set(calls().map((call) => call.id));
let warned = false;

function speak(words) {
  const utterance = new SpeechSynthesisUtterance(words);
  const language = (utterance.lang = document.documentElement.lang);
  // Other voices send the words, and so the players' names, to the browser's maker.
  const local = speechSynthesis.getVoices().filter((voice) => voice.localService);
  const fitting = local.filter((voice) => voice.lang.startsWith(language));
  utterance.voice = fitting.find((voice) => voice.default) ?? fitting[0] ?? null;
  utterance.onerror = ({ error }) => {
    if (warned || error === "canceled" || error === "interrupted") return;
    warned = true;
    toast(button.dataset.mute, "warn");
  };
  speechSynthesis.speak(utterance);
}

function draw() {
  button.hidden = false;
  button.setAttribute("aria-pressed", isOn());
  button.querySelector("[data-tick]").hidden = !isOn();
}

function callWhatIsNew() {
  for (const call of calls().filter((each) => isOn() && !heard.has(each.id))) {
    // What is still waiting to be said may be just what was taken back.
    if (call.dataset.call !== "move") speechSynthesis.cancel();
    for (const sentence of call.children) speak(sentence.textContent);
  }
  heard = new Set(calls().map((call) => call.id));
}

if ("speechSynthesis" in window) {
  draw();
  document.addEventListener("live", ({ detail }) => detail.name === "calls" && callWhatIsNew());
  button.addEventListener("click", () => {
    localStorage.setItem("calling", isOn() ? "off" : "on");
    draw();
    speechSynthesis.cancel();
    // Phones let a page speak only once it has done so during a tap.
    if (isOn()) speak(button.dataset.on);
  });
}
