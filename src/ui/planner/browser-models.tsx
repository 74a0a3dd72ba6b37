import Cpu from "lucide-solid/icons/cpu";
import DownloadIcon from "lucide-solid/icons/download";
import Gpu from "lucide-solid/icons/gpu";
import { createMemo, createSignal, For, type JSX, onMount, Show } from "solid-js";
import { downloadsFor, recommendedFor } from "../../models/catalog.ts";
import { sizeInWords, timeInWords } from "../../models/describe.ts";
import { estimatedSeconds, lookAtMachine, type Machine, SLOW_SECONDS } from "../../models/machine.ts";
import { setUpDownload } from "../../models/set-up.ts";
import { activeModel, type BrowserModel, chooseModel, modelId, type ModelState } from "../../models/settings.ts";
import { OwnModel } from "./own-model.tsx";
import type { Task } from "./task.ts";

interface Props {
  state: ModelState;
  task: Task;
  onServer: () => void;
}

function machineInWords({ gpu, threads }: Machine, gpuFailure: string | undefined): string {
  const cpu = `the CPU, with ${threads} ${threads === 1 ? "thread" : "threads"}`;
  if (gpuFailure) return `The GPU failed (${gpuFailure}). These models run on ${cpu}.`;
  return gpu ? "This browser can use your GPU, so plans are quick." : `No usable GPU here, so models run on ${cpu}.`;
}

function ModelList(props: Props & { machine: Machine }): JSX.Element {
  const [picked, setPicked] = createSignal<string>();
  const downloads = createMemo(() => downloadsFor(props.machine));
  const models = createMemo(() => {
    const offered = downloads().map(({ model }) => model);
    const own = props.state.kept.filter((model) => !offered.some((other) => modelId(other) === modelId(model)));
    return [...offered, ...own];
  });
  const withId = (id: string | undefined): BrowserModel | undefined => models().find((model) => modelId(model) === id);
  const activeId = createMemo(() => {
    const active = activeModel(props.state);
    return active && modelId(active);
  });
  const selected = (): BrowserModel => withId(picked()) ?? withId(activeId()) ?? recommendedFor(props.machine);
  const keptCopy = (model: BrowserModel): BrowserModel | undefined =>
    props.state.kept.find((kept) => modelId(kept) === modelId(model));
  const timed = (model: BrowserModel): number | undefined => props.state.seconds[modelId(model)];
  const seconds = (model: BrowserModel): number => timed(model) ?? estimatedSeconds(model, props.machine);

  function use(model: BrowserModel): void {
    const kept = keptCopy(model);
    const download = downloads().find((offer) => modelId(offer.model) === modelId(model));
    if (kept) props.task.start(`Switching to ${model.name}`, () => chooseModel(kept));
    else if (download) {
      props.task.start(`Downloading ${model.name}`, (progress, signal) => setUpDownload(download, progress, signal));
    }
  }

  return (
    <>
      <p class="planner-machine" classList={{ notice: props.state.gpuFailure !== undefined }}>
        {props.machine.gpu ? <Gpu /> : <Cpu />}
        {machineInWords(props.machine, props.state.gpuFailure)}
      </p>
      <div class="planner-models" role="radiogroup" aria-label="Model">
        <For each={models()}>
          {(model) => (
            <label>
              <input
                type="radio"
                name="model"
                checked={modelId(selected()) === modelId(model)}
                onChange={() => setPicked(modelId(model))}
              />
              <span>
                <strong>{model.name}</strong>
                <Show when={modelId(model) === modelId(recommendedFor(props.machine))}>
                  <span class="planner-tag">Recommended</span>
                </Show>
                <span class="muted">
                  {model.kind.toUpperCase()} · {sizeInWords(model.bytes)}
                  {keptCopy(model) ? ", kept for offline use" : " to download"}
                </span>
              </span>
              <span>
                {timeInWords(seconds(model))} a plan
                <span class="muted">{timed(model) ? "last measured" : "estimate"}</span>
              </span>
            </label>
          )}
        </For>
      </div>
      <Show when={selected().kind === "cpu" && seconds(selected()) > SLOW_SECONDS}>
        <p class="notice">
          On this CPU a plan will take over {SLOW_SECONDS} s. A server on this machine, such as Ollama or llama.cpp, is
          several times faster.{" "}
          <button class="planner-link" onClick={() => props.onServer()}>
            Use a local server
          </button>
        </p>
      </Show>
      <OwnModel task={props.task} onStart={() => setPicked(undefined)}>
        <Show when={modelId(selected()) !== activeId()}>
          <button class="button primary" onClick={() => use(selected())}>
            <Show when={!keptCopy(selected())} fallback={`Use ${selected().name}`}>
              <DownloadIcon />
              Download {selected().name}
            </Show>
          </button>
        </Show>
      </OwnModel>
      <Show when={!keptCopy(selected())}>
        <p class="muted">
          It comes from huggingface.co{selected().kind === "gpu" ? " and GitHub" : ""} once, and then works offline.
          Your requests and data stay here. Keep this window open until it is done.
        </p>
      </Show>
    </>
  );
}

export function BrowserModels(props: Props): JSX.Element {
  const [machine, setMachine] = createSignal<Machine>();
  onMount(() => void lookAtMachine().then(setMachine));
  const gpuFailed = createMemo(() => props.state.gpuFailure !== undefined);
  const usable = createMemo(() => {
    const found = machine();
    return found && gpuFailed() ? { ...found, gpu: undefined } : found;
  });

  return (
    <Show when={usable()} fallback={<p class="muted">Looking at this machine…</p>}>
      {(found) => <ModelList {...props} machine={found()} />}
    </Show>
  );
}
