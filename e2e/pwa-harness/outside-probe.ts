import { loggedFetch } from "../../src/offline/outside-log.ts";

addEventListener("message", async (event) => {
  const response = await loggedFetch("Probe")(event.data as string, {
    method: "POST",
    headers: { Authorization: "Bearer secret" },
    body: "hello",
  });
  postMessage(await response.text());
});
