// Keeps a copy of the site, so that it works offline. The build fills in these two values.

const RELEASE = "the release";
const FILES = ["its files"];

// Other sites may share this host, so the name says whose copy it is.
const OURS = `mom ${self.registration.scope} `;

async function keepACopy() {
  const cache = await caches.open(OURS + RELEASE);
  await cache.addAll([new Request("./", { cache: "reload" }), ...FILES]);
  await self.skipWaiting();
}

async function dropEarlierCopies() {
  for (const name of await caches.keys()) {
    if (name.startsWith(OURS) && name !== OURS + RELEASE) await caches.delete(name);
  }
  await self.clients.claim();
}

/** The page itself is asked for first, which is how a new release arrives. */
async function respondTo(request) {
  const cache = await caches.open(OURS + RELEASE);
  const kept = await cache.match(request);
  if (request.mode !== "navigate") return kept ?? fetch(request);
  try {
    return await fetch(request, { cache: "no-cache" });
  } catch {
    return kept ?? cache.match("./");
  }
}

addEventListener("install", (event) => event.waitUntil(keepACopy()));
addEventListener("activate", (event) => event.waitUntil(dropEarlierCopies()));
addEventListener("fetch", (event) => event.respondWith(respondTo(event.request)));
