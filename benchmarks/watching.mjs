// Evaluated in the page: notes each new picture and press, and times what the page is asked to do.
async () => {
  const { events, send } = await import("/assets/server.mjs");
  let [last, status, pending, newest] = [null, null, 0, 0];
  window.pictures = [];
  events.addEventListener("status", ({ detail }) => {
    if (!detail.isReply) window.told = status = detail;
  });
  events.addEventListener("painted", ({ detail }) => {
    if (!detail || detail === last) return;
    last = detail;
    const { clusters, iteration, view } = detail;
    const [state, opened, isFitting] = [status?.timeline.state, status?.opened, status?.canCancel];
    const [at, address, method] = [performance.now(), status?.address, status?.values.method];
    pictures.push({ at, clusters, iteration, view, state, opened, isFitting, address, method });
  });
  addEventListener("pointerdown", (event) => (window.pressedAt = event.timeStamp), true);

  // Counts the requests under way but for frames, and marks a status that came without a frame.
  const plainFetch = fetch;
  window.fetch = async (url, options) => {
    if (String(url).endsWith("/frame")) return plainFetch(url, options);
    pending += 1;
    const response = await plainFetch(url, options).finally(() => (pending -= 1));
    if (!String(url).endsWith("/intent")) return response;
    newest = JSON.parse(options.body).number;
    return Response.json({ ...(await response.json()), isReply: true });
  };

  // Milliseconds from the intents until `isDone(status, statusBefore)` holds and all is drawn.
  const STAYS_FOR = 300;
  window.timed = async (intents, isDone) => {
    const [start, before] = [performance.now(), status];
    for (const intent of intents) await send(...intent);
    for (let since = null; ; await new Promise((resolve) => setTimeout(resolve, 10))) {
      const holds = status?.heard === newest && !pending && isDone(status, before);
      since = holds ? (since ?? performance.now()) : null;
      if (since && performance.now() - since > STAYS_FOR) return since - start;
    }
  };
  await timed([["dismiss"]], () => true);
}
