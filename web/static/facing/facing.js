// The face-to-face view, for a tablet that lies flat between the players. facing.css lays it out.

const root = document.documentElement;
const button = document.querySelector("[data-facing-switch]");

function show(facing) {
  root.toggleAttribute("data-facing", facing);
  button.setAttribute("aria-pressed", facing);
  button.querySelector("[data-tick]").hidden = !facing;
}

show(localStorage.getItem("facing") !== null);

button.addEventListener("click", () => {
  const facing = !root.hasAttribute("data-facing");
  if (facing) localStorage.setItem("facing", "on");
  else localStorage.removeItem("facing");
  show(facing);
  button.closest("[data-menu]").open = false;
});

// A dialog or a refusal answers the last tap, so it turns toward whoever made that.
document.addEventListener("click", ({ target }) => {
  if (target.closest("dialog")) return;
  const card = target.closest(".player");
  root.toggleAttribute("data-asked-from-afar", card !== null && getComputedStyle(card).rotate !== "none");
});
