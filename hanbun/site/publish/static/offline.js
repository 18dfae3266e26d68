// The service worker. The build puts EDITION and FILES above this. FILES maps each path to what
// shows that a copy is the right one: a page's stamp, or a binary file's size.

const FAMILY = `hanbun ${registration.scope} `;
const CURRENT = FAMILY + EDITION;
// These are named by their content, so every edition's copy of one is the same.
const isLasting = (url) => url.startsWith(`${registration.scope}assets/`);
// Other sites on this origin have caches too.
const editions = async () => (await caches.keys()).filter((name) => name.startsWith(FAMILY));

async function fromAnyEdition(url) {
  for (const cacheName of (await editions()).reverse()) {
    const kept = await caches.match(url, { cacheName });
    if (kept) return kept;
  }
}

// A host may answer with its index page for a file that it lacks, or with an older edition's page.
async function ifRight(response, { stamp, size }) {
  if (!response?.ok) return null;
  const body = await response.blob();
  if (stamp ? !(await body.text()).includes(stamp) : body.type.startsWith("text/html")) return null;
  if (size && size !== body.size) return null;
  // A copy, since a page can't be opened from a response that was redirected.
  return new Response(body, response);
}

async function download(url, proof) {
  const lasting = isLasting(url);
  const response =
    (lasting && (await ifRight(await fromAnyEdition(url), proof))) ||
    (await ifRight(await fetch(url, { cache: lasting ? "force-cache" : "no-cache" }), proof)) ||
    (await ifRight(await fetch(url, { cache: "reload" }), proof));
  if (!response) throw new Error(`${url} is missing from the host, or isn't this edition's`);
  return response;
}

// An edition is kept, and takes over, only once all of it has arrived.
async function install() {
  const arrived = await Promise.all(
    Object.entries(FILES).map(async ([path, proof]) => {
      const url = new URL(path, registration.scope).href;
      return [url, await download(url, proof)];
    }),
  );
  const cache = await caches.open(CURRENT);
  await Promise.all(arrived.map(([url, response]) => cache.put(url, response)));
  await skipWaiting();
}

// The edition before stays, for its pages that are still open.
async function activate() {
  const older = (await editions()).filter((name) => name !== CURRENT);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

async function find(url) {
  if (isLasting(url)) return fromAnyEdition(url);
  // Some hosts redirect `x.html` to `x`, and `x/index.html` to `x/` or `x`.
  for (const ending of ["", ".html", "index.html", "/index.html"]) {
    const kept = await caches.match(url + ending, { cacheName: CURRENT });
    if (kept) return kept;
  }
}

const answer = async (request) => (await find(request.url.replace(/[?#].*/, ""))) ?? fetch(request);

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
