// Of the two packs, the set-up form shows and sends only the chosen one.

const section = document.querySelector("[data-for=dungeon-dice]");
const choice = section.querySelector("[name='options.dice']");

function draw() {
  for (const pack of section.querySelectorAll("[data-pack]")) {
    pack.hidden = pack.disabled = pack.dataset.pack !== choice.value;
  }
}

choice.addEventListener("change", draw);
addEventListener("pageshow", draw);
draw();
