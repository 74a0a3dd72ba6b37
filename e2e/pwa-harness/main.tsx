/** Stands in for the app where a test needs two releases, a run that lasts, or a worker that tries to get out. */
import { createSignal } from "solid-js";
import { render } from "solid-js/web";
import { OfflineStatus } from "../../src/ui/offline-status.tsx";
import { OutsideRequests } from "../../src/ui/outside-requests.tsx";
import "../../src/ui/styles/base.css";

const [busy, setBusy] = createSignal(false);
const [address, setAddress] = createSignal("");
const [answer, setAnswer] = createSignal("");

function ask(worker: Worker): void {
  setAnswer("");
  worker.addEventListener("message", (event) => setAnswer(String(event.data)));
  worker.addEventListener("error", () => setAnswer("the worker did not start"));
  worker.postMessage(address());
}

const askInside = (): void => ask(new Worker(new URL("inside-probe.ts", import.meta.url), { type: "module" }));
const askOutside = (): void => ask(new Worker(new URL("outside-probe.ts", import.meta.url), { type: "module" }));

render(
  () => (
    <main class="row">
      <h1>Release {import.meta.env.RELEASE}</h1>
      <OfflineStatus busy={busy()} />
      <OutsideRequests />
      <input type="checkbox" aria-label="Busy" onChange={(event) => setBusy(event.target.checked)} />
      <input aria-label="Address" onInput={(event) => setAddress(event.target.value)} />
      <button onClick={askInside}>Inside worker</button>
      <button onClick={askOutside}>Outside worker</button>
      <output>{answer()}</output>
    </main>
  ),
  document.getElementById("app")!,
);
