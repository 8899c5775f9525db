// Single keys for the commonest taps, and a menu that closes as menus do.

const menu = document.querySelector("[data-menu]");

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && menu?.open) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  // The space bar belongs to whichever control has the focus.
  const taken = event.key === " " ? "button, a, summary, [tabindex], " : "";
  if (modified || event.repeat || event.target.closest(`${taken}input, select, textarea`)) return;
  if (document.querySelector("dialog[open]")) return;
  const buttons = [...document.querySelectorAll("[data-key]")];
  const button = buttons.find((each) => each.dataset.key === event.key?.toLowerCase());
  if (!button) return;
  event.preventDefault();
  button.click();
});

document.addEventListener("click", ({ target }) => {
  if (menu?.open && !menu.contains(target)) menu.open = false;
});
