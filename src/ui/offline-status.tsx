import CircleCheck from "lucide-solid/icons/circle-check";
import CloudDownload from "lucide-solid/icons/cloud-download";
import CloudOff from "lucide-solid/icons/cloud-off";
import RefreshCw from "lucide-solid/icons/refresh-cw";
import { createSignal, type JSX, Show } from "solid-js";
import { type CopyState, keepOfflineCopy } from "../offline/offline-copy.ts";
import "./offline-status.css";

// Chromium lets the old service worker finish its requests first, and a new request can start that wait again.
const WAIT = "The browser can hold an update back for five minutes. Closing all of Mapsay's tabs ends the wait.";

/** Says whether Mapsay would work without a network, and offers an update while nothing is running. */
export function OfflineStatus(props: { busy: boolean; beforeReload?: () => Promise<void> }): JSX.Element {
  // A saved copy would hide every edit from the dev server.
  if (import.meta.env.DEV) return <span class="chip">Development</span>;
  const copy = keepOfflineCopy();
  const [isUpdating, setUpdating] = createSignal(false);

  async function update(): Promise<void> {
    setUpdating(true);
    await copy.acceptUpdate();
    await props.beforeReload?.();
    // A run may have begun since the click.
    if (props.busy) setUpdating(false);
    else location.reload();
  }

  return (
    <>
      {stateChip(copy.state(), () => copy.retry())}
      <Show when={isUpdating()}>
        <span class="chip" role="status" title={WAIT}>
          <RefreshCw /> Updating…
        </span>
      </Show>
      <Show when={copy.hasUpdate() && !props.busy && !isUpdating()}>
        <button class="chip offline-update" title="Reloads Mapsay in this tab" onClick={() => void update()}>
          <RefreshCw /> Update Mapsay
        </button>
      </Show>
    </>
  );
}

function stateChip(state: CopyState, retry: () => void): JSX.Element {
  switch (state.kind) {
    case "saving":
      return (
        <span class="chip offline-saving" title="You can work while the engines download.">
          <CloudDownload /> Saving for offline {Math.floor(state.fraction * 100)}%
        </span>
      );
    case "ready":
      return (
        <span class="chip offline-ready" title="All of Mapsay is saved in this browser.">
          <CircleCheck /> Ready offline
        </span>
      );
    case "failed":
      return (
        <button class="chip offline-failed" title={state.reason} onClick={retry}>
          <CloudOff /> Not saved for offline. Retry
        </button>
      );
    case "unavailable":
      return (
        <span class="chip" title="Offline use needs service workers. Open Mapsay over HTTPS, in an ordinary window.">
          <CloudOff /> Online only
        </span>
      );
  }
}
