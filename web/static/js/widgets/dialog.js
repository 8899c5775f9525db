import { request } from "../requests.js";

const dialog = document.getElementById("dialog");

export async function openDialog(url) {
  const response = await request(url);
  if (!response) return;
  dialog.innerHTML = await response.text();
  if (!dialog.open) dialog.showModal();
}

export const closeDialog = () => dialog.close();

dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const onBackdrop = target === dialog && (x < left || x > right || y < top || y > bottom);
  if (onBackdrop || target.closest("[data-close]")) closeDialog();
});

document.addEventListener("refused", ({ detail }) => {
  for (const way of dialog.querySelectorAll("[data-offer-on]")) {
    way.hidden = way.dataset.offerOn !== detail.code;
  }
});
