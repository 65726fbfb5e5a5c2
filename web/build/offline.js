// The service worker. The build puts the site's `FILES` and their `VERSION` above this.
// A new version waits until the pages of the old one are closed, so that no page has parts of both.

/** Other copies of the site may share the host. */
const prefix = `bezzel ${self.registration.scope} `;
const name = prefix + VERSION;

self.addEventListener("install", (event) => {
  const fresh = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(name).then((cache) => cache.addAll(fresh)));
});

self.addEventListener("activate", (event) => {
  const isOld = (other) => other.startsWith(prefix) && other !== name;
  const cleared = caches
    .keys()
    .then((names) => Promise.all(names.filter(isOld).map((old) => caches.delete(old))));
  event.waitUntil(cleared.then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/index\.html(?=$|[?#])/, "");
  const kept = caches.match(url, { cacheName: name, ignoreSearch: true, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
