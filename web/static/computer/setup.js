// On the set-up screen, each player's row of names has a choice of person or computer.

const form = document.querySelector("[data-setup]");
const section = form.querySelector("[data-computers]");
const choices = [...section.querySelectorAll("select")];
const rows = [...form.querySelectorAll(".name")];

function draw() {
  const playing = choices.filter((choice, seat) => choice.value && !rows[seat].hidden);
  choices.forEach((choice, seat) => {
    const name = rows[seat].querySelector("input");
    const label = choice.closest("label");
    label.hidden = choice.disabled = rows[seat].hidden;
    const number = playing.length > 1 ? ` ${playing.indexOf(choice) + 1}` : "";
    const computer = playing.includes(choice) && !choice.matches(":disabled");
    name.placeholder = name.dataset.default = computer
      ? section.dataset.name + number
      : name.getAttribute("aria-label");
    label.querySelector("bdi").textContent = name.value.trim() || name.getAttribute("aria-label");
  });
}

// Records go by name, so a seat that changes between person and computer must change its name.
choices.forEach((choice, seat) => {
  const name = rows[seat].querySelector("input");
  const wasComputer = Boolean(choice.value);
  choice.addEventListener("change", () => {
    if (Boolean(choice.value) !== wasComputer && name.value === name.defaultValue) name.value = "";
  });
});

rows.forEach((row, seat) => {
  row.querySelector("[data-remove]").addEventListener("click", () => {
    choices.slice(seat).forEach((each, after) => (each.value = choices[seat + after + 1]?.value ?? ""));
  });
});

for (const kind of ["click", "input", "change"]) form.addEventListener(kind, draw);
draw();
