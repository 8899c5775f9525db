// Switches that take effect as they are flipped, and flip back if they cannot.

import { send } from "../js/requests.js";

document.addEventListener("change", async ({ target }) => {
  const name = target.dataset.ledSwitch;
  if (!name) return;
  const wanted = target.checked;
  if (!(await send("/api/leds", { [name]: wanted }, "PATCH"))) target.checked = !wanted;
});
