// Keeps a copy of the site, and answers from it when the network does not.
// The network comes first, so that a tester always has the designer's latest pack.

const worker = self as unknown as ServiceWorkerGlobalScope;

/** Several sites may share one origin. */
const CACHE = `bubbleworks ${worker.registration.scope}`;

/** The milliseconds that a poor connection has to begin its answer, if there is a copy. */
const PATIENCE = 4000;

async function answer(event: FetchEvent): Promise<Response> {
  const cache = await caches.open(CACHE);
  const name = event.request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const copy = await cache.match(name);
  const fresh = fetch(event.request).then((response) => {
    if (response.status === 200) event.waitUntil(cache.put(name, response.clone()));
    return response;
  });
  if (!copy) return fresh;
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE, copy));
  return Promise.race([
    fresh.then(
      (response) => (response.ok ? response : copy),
      () => copy,
    ),
    late,
  ]);
}

/** The first visit was not seen by this worker, so the page says what to keep. */
async function keep(names: string[]): Promise<void> {
  const cache = await caches.open(CACHE);
  for (const name of names) {
    if (await cache.match(name)) continue;
    // Some hosts redirect index.html, and a browser will not open a page from a copy that was redirected.
    const response = await fetch(name);
    if (response.ok) await cache.put(name, new Response(response.body, { headers: response.headers }));
  }
}

worker.addEventListener("install", () => void worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(keep(event.data as string[])));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(worker.registration.scope)) {
    event.respondWith(answer(event));
  }
});
