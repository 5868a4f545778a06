// The service worker. offline.py puts SITE before this: each file's stamp, and which files belong together.
// It keeps files only. A visitor's work is in IndexedDB, which nothing here touches.

const ROOT = registration.scope;
const CACHE = `tendice-edu ${ROOT}`;
const WORDS = "words";
// Hosts may rewrite text, so only these can be checked against their stamps.
const BINARY = /\.(bin|whl|zip|wasm)$/;
// As on the page, since many hosts give these the wrong type.
const TYPES = { mjs: "text/javascript", wasm: "application/wasm" };

const address = (name) => `${ROOT}${name.split("/").map(encodeURIComponent).join("/")}?v=${SITE.stamps[name]}`;
const isListed = (name) => Object.hasOwn(SITE.stamps, name);
const setOf = (name) => Object.keys(SITE.sets).find((set) => SITE.sets[set].includes(name));
const arriving = new Map();

function nameOf(url) {
  const path = url.split(/[?#]/)[0];
  return path.startsWith(ROOT) ? decodeURIComponent(path.slice(ROOT.length)).replace(/(^|\/)$/, "$1index.html") : "";
}

async function isOfThisBuild(name, content) {
  if (name === "index.html") return new TextDecoder().decode(content).includes(SITE.build);
  if (!BINARY.test(name)) return true;
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("").startsWith(SITE.stamps[name]);
}

async function download(name, cache = "default") {
  const response = await fetch(address(name), { cache });
  const content = await response.arrayBuffer();
  if (!response.ok || !(await isOfThisBuild(name, content))) {
    // The browser's own cache may hold what came while the site was being replaced.
    if (cache === "default") return download(name, "reload");
    throw new Error(`${name} is missing, or of another build`);
  }
  const type = TYPES[name.split(".").pop()] ?? response.headers.get("Content-Type") ?? "";
  await (await caches.open(CACHE)).put(address(name), new Response(content, { headers: { "Content-Type": type } }));
}

/** Return the kept file, after fetching it if need be. */
async function keep(name) {
  const kept = () => caches.match(address(name), { cacheName: CACHE });
  const found = await kept();
  if (found) return found;
  if (!arriving.has(name)) arriving.set(name, download(name).finally(() => arriving.delete(name)));
  await arriving.get(name);
  return kept();
}

/** A game asks for its language's files one by one, and the network may be gone before the last. */
async function want(name) {
  const set = setOf(name);
  const sets = set?.startsWith("language-") ? [set, WORDS] : set ? [set] : [];
  for (const wanted of sets) await (await caches.open(CACHE)).put(`${ROOT}?set=${wanted}`, new Response());
  return sets.length > 0;
}

/** Fetch whatever is lacking. After an update, that includes the new version of each file that was kept. */
async function complete() {
  const keys = (await (await caches.open(CACHE)).keys()).map(({ url }) => url);
  const inSets = keys.flatMap((url) => SITE.sets[new URL(url).searchParams.get("set")] ?? []);
  const names = [...new Set([...SITE.start, ...inSets, ...keys.map(nameOf).filter(isListed)])];
  // One at a time, which leaves room for what the page is waiting for.
  for (const name of names) if (!keys.includes(address(name))) await keep(name);
}

let reporting = Promise.resolve();
let reportsDue = 0;

/** Tell the pages whether all that has been used would work with no network. */
function report() {
  const tell = async (isWhole) => (await clients.matchAll()).forEach((page) => page.postMessage({ isWhole }));
  reportsDue++;
  reporting = reporting.then(async () => {
    await tell(false);
    const isWhole = await complete().then(() => true, () => false);
    if (--reportsDue === 0) await tell(isWhole);
  });
  return reporting;
}

async function sweep() {
  const cache = await caches.open(CACHE);
  for (const { url } of await cache.keys()) {
    if (!url.includes("?set=") && url !== address(nameOf(url))) await cache.delete(url);
  }
}

async function hear({ used, update }) {
  if (update) {
    const pages = await clients.matchAll({ includeUncontrolled: true });
    // Unless somebody asks, a game in another tab keeps the version that it began with.
    if (update === "now" || pages.filter(({ url }) => url.startsWith(ROOT)).length < 2) await skipWaiting();
    return;
  }
  const names = used.map(nameOf).filter(isListed);
  for (const name of names) await want(name);
  await Promise.allSettled(names.map(keep));
  await report();
}

// If a file is missing, this version is not installed, and the one before it carries on.
addEventListener("install", (event) => event.waitUntil(complete()));
addEventListener("activate", (event) => event.waitUntil(sweep().then(() => clients.claim())));
addEventListener("message", (event) => event.waitUntil(hear(event.data)));
addEventListener("fetch", (event) => {
  const { request } = event;
  const name = nameOf(request.url);
  const stamp = new URL(request.url).searchParams.get("v");
  // A tab of another version asks for its own files.
  if (request.method !== "GET" || !isListed(name) || (BINARY.test(name) && stamp && stamp !== SITE.stamps[name])) return;
  const answer = keep(name).catch(() => fetch(request));
  event.respondWith(answer);
  event.waitUntil(answer.then(async () => (await want(name)) && report()).catch(() => {}));
});
