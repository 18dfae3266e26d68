// Keeps the screen on while a panel shows something marked [data-awake].

let wakeLock = null; // a promise, while a lock is held or asked for

export function holdWakeLock() {
  const wanted = !document.hidden && document.querySelector(".hb-panel [data-awake]");
  if (wanted) {
    // Plain http has no wake lock, and a phone that is saving power refuses one.
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}

// The browser drops the lock whenever the page is hidden.
document.addEventListener("visibilitychange", holdWakeLock);
