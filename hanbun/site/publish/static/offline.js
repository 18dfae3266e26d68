// The service worker. The build puts EDITION and FILES above this.

const FAMILY = `hanbun ${registration.scope} `;
const CURRENT = FAMILY + EDITION;
// These are named by their content, so any copy of one is the right one.
const isLasting = (url) => url.startsWith(`${registration.scope}assets/`);

async function download(url) {
  const kept = isLasting(url) && (await caches.match(url));
  if (kept) return kept;
  const response = await fetch(url, { cache: isLasting(url) ? "force-cache" : "no-cache" });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  // A copy, since a page can't be opened from a response that was redirected.
  return new Response(response.body, response);
}

// An edition takes over only once all of it has arrived.
async function install() {
  const cache = await caches.open(CURRENT);
  const urls = FILES.map((path) => new URL(path, registration.scope).href);
  await Promise.all(urls.map(async (url) => cache.put(url, await download(url))));
  await skipWaiting();
}

// The edition before stays, for its pages that are still open.
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CURRENT);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const url = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  return (await caches.match(url, isLasting(url) ? {} : { cacheName: CURRENT })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
