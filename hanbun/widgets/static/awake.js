// Keeps the screen on while a panel shows something marked [data-awake].

let wakeLock = null; // a promise, while a lock is held or asked for

function watched(lock) {
  const held = wakeLock;
  lock.onrelease = () => wakeLock === held && (wakeLock = null);
  return lock;
}

export function holdWakeLock() {
  const wanted = !document.hidden && document.querySelector(".hb-panel [data-awake]");
  if (wanted) {
    // Plain http has no wake lock. One that is refused or taken back is asked for again.
    wakeLock ??= navigator.wakeLock?.request("screen").then(watched, () => (wakeLock = null));
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}

// The browser drops the lock whenever the page is hidden.
document.addEventListener("visibilitychange", holdWakeLock);
// WebKit grants it only during a tap.
document.addEventListener("click", holdWakeLock);
