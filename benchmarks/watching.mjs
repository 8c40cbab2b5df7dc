// Evaluated in the page: notes each new picture and press, and times what the page is asked to do.
async () => {
  const { events, send } = await import("/assets/server.mjs");
  let [last, status, pending, frames] = [null, null, 0, 0];
  window.pictures = [];
  events.addEventListener("status", ({ detail }) => (window.told = status = detail));
  events.addEventListener("painted", ({ detail }) => {
    if (!detail || detail === last) return;
    last = detail;
    const { clusters, iteration, view } = detail;
    const [state, opened, isFitting] = [status?.timeline.state, status?.opened, status?.canCancel];
    pictures.push({ at: performance.now(), clusters, iteration, view, state, opened, isFitting });
  });
  addEventListener("pointerdown", (event) => (window.pressedAt = event.timeStamp), true);

  // Counts the panels that are on their way, and the frames asked for since the last intent.
  const plainFetch = fetch;
  let heardAt = 0;
  window.fetch = async (url, ...more) => {
    const [isFrame, askedAt] = [String(url).endsWith("/frame"), performance.now()];
    pending += !isFrame;
    try {
      return await plainFetch(url, ...more);
    } finally {
      pending -= !isFrame;
      if (String(url).endsWith("/intent")) [heardAt, frames] = [performance.now(), 0];
      frames += isFrame && askedAt > heardAt;
    }
  };

  // Milliseconds from the intents until `isDone(status, statusBefore)` holds and all is drawn.
  const STAYS_FOR = 300;
  window.timed = async (intents, isDone) => {
    const [start, before] = [performance.now(), status];
    for (const intent of intents) await send(...intent);
    for (let since = null; ; await new Promise((resolve) => setTimeout(resolve, 10))) {
      since = frames && !pending && isDone(status, before) ? (since ?? performance.now()) : null;
      if (since && performance.now() - since > STAYS_FOR) return since - start;
    }
  };
  await send("dismiss");
}
