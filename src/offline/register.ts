const script = (): string => new URL("service-worker.js", location.href).href;

/** Registers the service worker and waits until it answers requests. */
export async function register(): Promise<ServiceWorkerRegistration> {
  const registration = await navigator.serviceWorker.register(script());
  // `serviceWorker.ready` would not do: it never fails, and another app higher up on the host can satisfy it.
  const worker = registration.active ?? registration.waiting ?? registration.installing!;
  while (worker.state !== "activated") {
    if (worker.state === "redundant") throw new Error("The service worker could not be installed.");
    await nextState(worker);
  }
  return registration;
}

/** Whether this page's requests go through Mapsay's own service worker. */
export function isControlled(): boolean {
  return navigator.serviceWorker.controller?.scriptURL === script();
}

export function nextState(worker: ServiceWorker): Promise<unknown> {
  return new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
}
