import { policyHeaders } from "./policy.ts";
import { isControlled, register } from "./register.ts";

const RELOADED = "mapsay-reloaded-for-policy-v1";

let inForce = true;

/** False where neither the host nor a service worker sends the content policy. */
export function policyIsInForce(): boolean {
  return inForce;
}

/**
 * Resolves when the app may start. A plain static host sends no policy, so the first visit installs the service
 * worker and reloads through it, before any worker has started or any data has been opened.
 */
export async function enterPolicy(): Promise<void> {
  try {
    // The mark keeps a browser that bypasses service workers from reloading for ever.
    const reloaded = sessionStorage.getItem(RELOADED);
    sessionStorage.removeItem(RELOADED);
    if (isControlled() || (await hostSendsPolicy())) return;
    if (reloaded) throw new Error("The browser bypasses the service worker.");
    await register();
    sessionStorage.setItem(RELOADED, "yes");
    location.reload();
    await new Promise(() => {});
  } catch (error) {
    // The app still works here, and the list of outside requests says that nothing is enforced.
    console.warn("The content policy is not in force.", error);
    inForce = false;
  }
}

async function hostSendsPolicy(): Promise<boolean> {
  const { headers } = await fetch(location.pathname, { method: "HEAD" });
  return Object.entries(policyHeaders(location.pathname)).every(([name, value]) => headers.get(name) === value);
}
