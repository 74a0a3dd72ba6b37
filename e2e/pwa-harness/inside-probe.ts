addEventListener("message", async (event) => {
  const outcome = await fetch(event.data as string).then(
    () => "reached",
    () => "blocked",
  );
  postMessage(`${outcome} in release ${import.meta.env.RELEASE}`);
});
