// A screen that nobody touches during a game should not go dark. Browsers allow this only on
// the table's own computer and over HTTPS; elsewhere a page catches up when it wakes.

function keepAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

if (document.querySelector("[data-keep-awake]")) {
  keepAwake();
  document.addEventListener("visibilitychange", keepAwake);
}
