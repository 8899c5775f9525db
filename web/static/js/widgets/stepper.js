// A number with a minus and a plus, and a preview such as "+5, making 45".

function preview(input) {
  const output = input.form?.querySelector("[data-preview]");
  if (!output) return;
  const change = input.valueAsNumber - Number(input.defaultValue);
  const signed = change > 0 ? `+${change}` : `−${-change}`;
  const words = output.dataset.preview.replace("{change}", signed).replace("{value}", input.value);
  output.textContent = change ? words : "";
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".stepper [data-step]");
  if (!button) return;
  const input = button.closest(".stepper").querySelector("input");
  input.stepUp(Number(button.dataset.step));
  preview(input);
});

document.addEventListener("input", ({ target }) => {
  if (target.closest(".stepper")) preview(target);
});
