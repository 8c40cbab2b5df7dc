// Opening files: dropped on the page, chosen in the dialog, or named by their path.

import { setDialog } from "./dialogs.mjs";
import { address, randomName, send } from "./server.mjs";
import { showActivity } from "./activity.mjs";

const MOST_BYTES = 1e9;
const MOST_FILES = 50;

let request = null;

function put(file, batch) {
  return new Promise((resolve, reject) => {
    request?.abort();
    request = new XMLHttpRequest(); // unlike fetch, it reports its progress
    request.open("PUT", address(`upload/${batch}?name=${encodeURIComponent(file.name)}`));
    request.upload.onprogress = ({ loaded, total }) =>
      showActivity(`Sending ${file.name}: ${Math.round((100 * loaded) / total)}%`, true);
    request.onabort = () => reject(null);
    request.onerror = () => reject(`${file.name} could not be sent. It may be too large for this server.`);
    request.onload = ({ target: { status, responseText, onerror } }) =>
      status === 204 ? resolve() : status === 400 ? reject(responseText) : onerror();
    request.send(file);
  });
}

async function upload(files, folder) {
  if (!files.length && !folder) return;
  const batch = randomName();
  setDialog("open-dialog", false);
  document.body.dataset.uploading = batch;
  try {
    const large = files.find((file) => file.size > MOST_BYTES);
    if (large) throw `${large.name} is over the limit of 1 GB.`;
    if (files.length > MOST_FILES) throw `That is more than ${MOST_FILES} files.`;
    for (const file of files) await put(file, batch);
    send("upload", { batch, folder });
  } catch (reason) {
    if (reason) send("upload-failed", String(reason));
  }
  if (document.body.dataset.uploading === batch) delete document.body.dataset.uploading;
}

async function filesIn(folder) {
  const entries = await new Promise((resolve) => folder.createReader().readEntries(resolve));
  const files = entries.filter((entry) => entry.isFile && !entry.name.startsWith("."));
  return Promise.all(files.map((entry) => new Promise((resolve) => entry.file(resolve))));
}

export function attachUpload() {
  const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true, hidden: true });
  picker.addEventListener("change", () => {
    upload([...picker.files]);
    picker.value = "";
  });
  document.body.append(picker);

  document.addEventListener("click", ({ target }) => {
    if (target.closest("#choose-files")) picker.click();
    if (target.closest("#cancel")) request?.abort();
  });
  document.addEventListener("submit", (event) => {
    event.preventDefault();
    send("path", document.getElementById("path").value);
    setDialog("open-dialog", false);
  });

  const showCover = (isShown) => document.body.classList.toggle("is-dropping", isShown);
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    showCover(event.dataTransfer.types.includes("Files"));
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || showCover(false));
  document.addEventListener("drop", async (event) => {
    event.preventDefault();
    showCover(false);
    const entry = event.dataTransfer.items[0]?.webkitGetAsEntry();
    if (entry?.isDirectory) upload(await filesIn(entry), entry.name);
    else upload([...event.dataTransfer.files]);
  });
}
