import { For, type JSX, Show } from "solid-js";
import { counted, figure } from "../../engine/wording.ts";
import type { Profile } from "../../table/profile.ts";

const shown = (text: string) => (text.trim() ? text : "(blank)");

/** Ends that are too long for a header lose decimals. The description has them whole. */
const short = (text: string) => (/^-?\d+\.\d+(e.*)?$/.test(text) ? figure(Number(text), 4).replaceAll(",", "") : text);

function describe(profile: Profile): string {
  const lines =
    profile.kind === "spread"
      ? [`From ${profile.low} to ${profile.high}`]
      : [
          counted(profile.distinct, "different value"),
          ...profile.values.map(([text, count]) => `${shown(text)}: ${figure(count)}`),
        ];
  return [`In all ${counted(profile.count, "row")}:`, ...lines, `${figure(profile.nulls)} null`].join("\n");
}

function caption(profile: Profile): [string, string] {
  if (profile.kind === "spread") {
    const { low, high } = profile;
    if (low === high) return [short(low), ""];
    // Two whole dates do not fit, so they are cut to the part in which they differ.
    if (!/^\d{4}-/.test(low)) return [short(low), short(high)];
    const length = low.slice(0, 4) === high.slice(0, 4) ? 7 : 4;
    return low.slice(0, 7) === high.slice(0, 7) ? [low, high.slice(8)] : [low.slice(0, length), high.slice(0, length)];
  }
  const [top] = profile.values;
  if (!top) return [profile.count > 0 ? "all null" : "", ""];
  return top[1] === 1 ? [counted(profile.distinct, "value"), ""] : [shown(top[0]), `× ${figure(top[1])}`];
}

/** A whole column at a glance: bars for numbers and dates, and the shares of the commonest values for text. */
export function Histogram(props: { profile?: Profile }): JSX.Element {
  return (
    <Show when={props.profile} keyed fallback={<div class="table-profile waiting" />}>
      {(profile) => (
        <div class="table-profile" role="img" aria-label={describe(profile)} title={describe(profile)}>
          {profile.kind === "spread" ? (
            <div class="table-bins">
              <For each={profile.bins}>
                {(count) => (
                  <i style={{ height: count ? `max(2px, ${(100 * count) / Math.max(...profile.bins)}%)` : 0 }} />
                )}
              </For>
            </div>
          ) : (
            <div class="table-shares">
              <For each={profile.values}>
                {([, count], rank) => (
                  <i style={{ width: `${(100 * count) / profile.count}%`, opacity: 0.85 - 0.14 * rank() }} />
                )}
              </For>
            </div>
          )}
          <div class="table-ends">
            <For each={caption(profile)}>{(text) => <span>{text}</span>}</For>
          </div>
        </div>
      )}
    </Show>
  );
}
