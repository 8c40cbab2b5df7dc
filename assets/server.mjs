// This tab's name, and requests to its workspace.

export const randomName = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

// A reload keeps the name. A duplicated tab copies the storage while it is marked in use, and so
// gets a new one.
export const tab = (!sessionStorage.inUse && sessionStorage.tab) || randomName();
sessionStorage.tab = tab;
sessionStorage.inUse = "yes";
addEventListener("pagehide", () => delete sessionStorage.inUse);
addEventListener("pageshow", () => (sessionStorage.inUse = "yes"));

export const address = (route) => `live/${tab}/${route}`;

async function post(route, body) {
  const response = await fetch(address(route), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(route, { cause: response.status });
  return response;
}

// The length of a JSON header, the header, and then the picture's blocks, whose lengths it lists.
export async function fetchPicture(route, body) {
  const buffer = await (await post(route, body)).arrayBuffer();
  let offset = 4 + new DataView(buffer).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(buffer.slice(4, offset)));
  for (const [name, length] of header.blocks) {
    const bytes = buffer.slice(offset, (offset += length));
    if (name === "image") header.picture.image = await decode(bytes);
    else header.picture[name] = new (name === "colours" ? Uint8Array : Float32Array)(bytes);
  }
  return header;
}

const decode = (bytes) => createImageBitmap(new Blob([bytes], { type: "image/jpeg" }));

// Tells listeners of each "status", and that the picture may have "changed".
export const events = new EventTarget();
export const announce = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

const DRAWING = 200; // milliseconds in which a generated network gets to be seen before the next
const queue = [];
let sent = Date.now();
let isSending = false;

// Intents go one at a time, in order. While one is on its way, a slider or a drag keeps only its newest.
export async function send(name, value) {
  if (/^(slide:|drag$|scrub$)/.test(name) && queue.at(-1)?.name === name) queue.pop();
  queue.push({ name, value });
  if (isSending) return;
  isSending = true;
  while (queue.length) {
    try {
      const intent = queue.shift();
      const request = post("intent", { ...intent, number: ++sent });
      announce("changed");
      announce("status", await (await request).json());
      if (intent.name.startsWith("slide:generator")) await new Promise((done) => setTimeout(done, DRAWING));
    } catch {
      // The frame loop says so if the server is gone.
    }
  }
  isSending = false;
  announce("changed");
}

// Whether a status reflects everything that the person has done.
export const isCurrent = (status) => !queue.length && (!isSending || status.heard === sent);
