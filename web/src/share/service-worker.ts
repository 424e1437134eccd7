// Keeps a copy of the page for when there is no network. offline.plugin.ts builds it.
//
// A new version waits until no tab uses the old one, whose files such a tab may still ask for.

/// <reference lib="webworker" />
declare const self: ServiceWorkerGlobalScope;
/** Replaced in the build. */
declare const BUILT_PAGE: { version: string; files: string[] };

const { version, files } = BUILT_PAGE;
const { scope } = self.registration;
// One origin may have the page under several paths.
const prefix = `schedlab ${scope} `;
const cacheName = prefix + version;
const kept = new Set(files.map((file) => new URL(file, scope).href));

async function removeOlder() {
  for (const name of await caches.keys()) {
    if (name.startsWith(prefix) && name !== cacheName) await caches.delete(name);
  }
  await self.clients.claim();
}

const copyOf = (url: string) => caches.match(url, { cacheName, ignoreVary: true });

async function newestPage(request: Request) {
  const response = await fetch(request).catch(() => Response.error());
  const failed = response.type === "error" || response.status >= 500;
  return (failed && (await copyOf(scope))) || response;
}

self.addEventListener("install", (event) =>
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll([scope, ...kept]))),
);
self.addEventListener("activate", (event) => event.waitUntil(removeOlder()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.replace(/[?#].*/, "");
  if (address === scope || address === `${scope}index.html`) event.respondWith(newestPage(request));
  else if (kept.has(address)) event.respondWith(copyOf(address).then((copy) => copy ?? fetch(request)));
});

export {};
