import { createSignal, type JSX } from "solid-js";
import { isOnThisMachine } from "../../models/describe.ts";
import { setUpServer } from "../../models/set-up.ts";
import type { ModelState, ServerModel } from "../../models/settings.ts";
import type { Task } from "./task.ts";

export function ServerForm(props: { state: ModelState; task: Task }): JSX.Element {
  const saved = (): ServerModel | undefined => (props.state.chosen?.kind === "server" ? props.state.chosen : undefined);
  const [address, setAddress] = createSignal(saved()?.address ?? "http://localhost:11434/v1");
  const [name, setName] = createSignal(saved()?.name ?? "");
  const [key, setKey] = createSignal("");
  // A saved key is never shown, and never goes to another address than the one it was given for.
  const savedKey = (): string => (saved()?.address === address() ? (saved()?.key ?? "") : "");
  const host = (): string => URL.parse(address())?.host || "the server";

  function connect(event: SubmitEvent): void {
    event.preventDefault();
    const form = { address: address(), name: name(), key: key() || savedKey() };
    props.task.start(`Asking ${host()}`, async (_progress, signal) => {
      await setUpServer(form, signal);
      setAddress(saved()?.address ?? address());
      setKey("");
    });
  }

  return (
    <form class="planner-server" onSubmit={connect}>
      <p>Any server that speaks OpenAI's API will do: Ollama, LM Studio, llama.cpp, vLLM or a cloud service.</p>
      <label class="planner-field">
        Address
        <input class="input" type="url" required value={address()} onInput={(e) => setAddress(e.target.value)} />
      </label>
      <label class="planner-field half">
        Model name
        <input
          class="input"
          required
          spellcheck={false}
          placeholder="qwen3:1.7b"
          value={name()}
          onInput={(e) => setName(e.target.value)}
        />
      </label>
      <label class="planner-field half">
        Key (optional)
        <input
          class="input"
          type="password"
          autocomplete="off"
          placeholder={savedKey() ? "Saved in this browser" : ""}
          value={key()}
          onInput={(e) => setKey(e.target.value)}
        />
      </label>
      <p class="notice" classList={{ calm: isOnThisMachine(address()) }}>
        <strong>
          {isOnThisMachine(address()) ? `Sent to ${host()}, on this machine:` : `Sent off this machine, to ${host()}:`}
        </strong>{" "}
        your request, the names and kinds of your datasets, their field names and some values, and the error if a plan
        fails. Your files and their geometry are never sent.
      </p>
      <div class="row">
        <button class="button primary">Use this server</button>
      </div>
    </form>
  );
}
