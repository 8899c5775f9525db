// These forms have no button: each change is saved at once.
for (const form of document.querySelectorAll("[data-switches]")) {
  form.addEventListener("change", () => form.requestSubmit());
}
