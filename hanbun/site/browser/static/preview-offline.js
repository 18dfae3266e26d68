// A preview's service worker keeps nothing. It replaces that of a site once served at this address.

async function forget() {
  const names = (await caches.keys()).filter((name) => name.startsWith(`hanbun ${registration.scope} `));
  await Promise.all(names.map((name) => caches.delete(name)));
  const stale = names.length ? await clients.matchAll({ type: "window" }) : [];
  await registration.unregister();
  // Not awaited, since a page waits for this worker to be active before it loads.
  for (const page of stale) page.navigate(page.url);
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(forget()));
