// The service worker. The build puts EDITION, FILES and EXTRAS above this. FILES maps each path to
// what shows that a copy is the right one: a page's stamp, or a binary file's size. EXTRAS maps a
// page to the files that are kept only once it has been visited.

const LANES = 3;
const FAMILY = `hanbun ${registration.scope} `;
const CURRENT = FAMILY + EDITION;
// These are named by their content, so every edition's copy of one is the same.
const isLasting = (url) => url.startsWith(`${registration.scope}assets/`);
// A browser leaves some characters of a name as they are, such as @ and brackets, and may not.
const spelled = (path) => path.split("/").map((part) => encodeURIComponent(decodeURIComponent(part))).join("/");
const urlOf = (path) => registration.scope + spelled(path);
const visitMark = (page) => `${urlOf(page)}?visited`;
// Some hosts redirect `x.html` to `x`, and `x/index.html` to `x/` or `x`.
const ENDINGS = ["", ".html", "index.html", "/index.html"];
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

// A few at a time and the assets first, so that a page opened meanwhile isn't stuck behind them.
async function downloadAll(paths) {
  const left = [...paths].sort((a, b) => isLasting(urlOf(b)) - isLasting(urlOf(a)));
  const arrived = [];
  async function lane() {
    for (let path; (path = left.shift()); ) arrived.push([urlOf(path), await download(urlOf(path), FILES[path])]);
  }
  await Promise.all(Array.from({ length: LANES }, lane)).finally(() => left.splice(0));
  return arrived;
}

// Nothing is kept unless all of it arrives.
async function keep(paths, visited) {
  const wanted = new Set([...paths, ...visited.flatMap((page) => EXTRAS[page])]);
  const arrived = await downloadAll(wanted);
  const cache = await caches.open(CURRENT);
  await Promise.all(arrived.map(([url, response]) => cache.put(url, response)));
  await Promise.all(visited.map((page) => cache.put(visitMark(page), new Response())));
}

// An edition takes over only once it is whole, with the extras of the pages visited before it.
async function install() {
  const extras = new Set(Object.values(EXTRAS).flat());
  const visited = [];
  for (const page in EXTRAS) if (await fromAnyEdition(visitMark(page))) visited.push(page);
  await keep(Object.keys(FILES).filter((path) => !extras.has(path)), visited);
  await skipWaiting();
}

async function noteVisit(url) {
  const page = Object.keys(EXTRAS).find((page) => ENDINGS.some((ending) => url + ending === urlOf(page)));
  if (page && !(await caches.match(visitMark(page), { cacheName: CURRENT }))) await keep([], [page]);
}

// The edition before stays, for its pages that are still open.
async function activate() {
  const older = (await editions()).filter((name) => name !== CURRENT);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await clients.claim();
}

async function find(url) {
  if (isLasting(url)) return fromAnyEdition(url);
  for (const ending of ENDINGS) {
    const kept = await caches.match(url + ending, { cacheName: CURRENT });
    if (kept) return kept;
  }
}

// An address as the cache has it, or nothing if it can't be one of the site's.
function ours(url) {
  try {
    return url.startsWith(registration.scope) ? urlOf(url.replace(/[?#].*/, "").slice(registration.scope.length)) : "";
  } catch {
    return "";
  }
}

// Safari plays no sound or film that it can't ask for in parts.
async function partOf(kept, range) {
  const [, first, last, tail] = /^bytes=(?:(\d+)-(\d*)|-(\d+))$/.exec(range) ?? [];
  if (!first && !tail) return kept;
  const whole = await kept.blob();
  const start = tail ? Math.max(whole.size - tail, 0) : Number(first);
  const part = whole.slice(start, last ? Number(last) + 1 : undefined, whole.type);
  const headers = { "Content-Range": `bytes ${part.size ? `${start}-${start + part.size - 1}` : "*"}/${whole.size}` };
  return new Response(part, { status: part.size ? 206 : 416, headers });
}

async function answer(request) {
  const url = ours(request.url);
  const kept = url && (await find(url));
  return kept ? partOf(kept, request.headers.get("Range")) : fetch(request);
}

addEventListener("message", (event) => event.waitUntil(noteVisit(ours(event.source.url))));
addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
