// The drop page: it uploads images one at a time, and shows a card with each prediction.

import { sendRequest, setToken } from "./client.js";
import { listDroppedFiles, listSelectedFiles } from "./files.js";

const getElement = id => document.getElementById(id);
const createElement = (tag, properties) => Object.assign(document.createElement(tag), properties);
const cloneTemplate = id => getElement(id).content.firstElementChild.cloneNode(true);
// Never shows 100%, which would suggest certainty.
const formatProbability = fraction => (fraction > 0.995 ? "over 99%" : `${Math.round(100 * fraction)}%`);
const createCounts = () => ({ known: 0, unknown: 0, unreadable: 0, skipped: 0, failed: 0 });

// Longer than the server's timeout for a stalled upload, because socket buffers hide progress from the browser.
const UPLOAD_TIMEOUT_SECONDS = 120;

let queue = []; // { file, card, controller }, in input order; the AbortController cancels the upload
let counts = createCounts();
let model;
let isProcessing = false;

// Uploads the queued images. If the server is unavailable, they stay in the queue for the next attempt.
async function processQueue() {
  if (isProcessing) return;
  isProcessing = getElement("retry").disabled = true;
  try {
    await fetchModel();
    getElement("error-banner").hidden = true;
    while (queue.length) {
      const item = queue[0];
      const outcome = await classifyFile(item);
      if (queue[0] !== item) continue; // the queue was cleared
      queue.shift();
      counts[outcome]++;
      renderCounts();
    }
  } catch (error) {
    renderErrorBanner(error);
  }
  isProcessing = getElement("retry").disabled = false;
}

async function fetchModel() {
  renderModel(await sendRequest("page/model"));
}

// Uploads `file`, shows the result in `card`, and resolves to a key of `counts`.
async function classifyFile({ file, card, controller }) {
  if (file.size > model.max_megabytes * 1e6) return renderFailure(card, "unreadable", `the file exceeds the limit of ${model.max_megabytes} MB`);
  // Read the file first, because the upload of a moved or deleted file fails like a lost connection.
  const body = await file.arrayBuffer().catch(() => null);
  if (!body) return renderFailure(card, "unreadable", "the browser cannot open the file");
  const onUploadProgress = renderUpload(card, controller);
  try {
    const options = { method: "POST", body, timeoutSeconds: UPLOAD_TIMEOUT_SECONDS, signal: controller.signal, onUploadProgress };
    const response = await sendRequest(getElement("heatmap").checked ? "page/predict?heatmap=true" : "page/predict", options);
    renderModel(response.model);
    renderPredictions(card, response);
    return response.rows.some(row => row.label !== null) ? "known" : "unknown";
  } catch (error) {
    if (controller.signal.aborted) return renderFailure(card, "skipped", "the upload was canceled");
    if ([400, 413].includes(error.status)) return renderFailure(card, "unreadable", error.message);
    card.querySelector(".result").replaceChildren("queued");
    if ([401, 503].includes(error.status)) throw error;
    await fetchModel(); // if the server responds, the failure is specific to this file and must not block the queue
    return renderFailure(card, "failed", error.isDisconnect ? "the connection was lost during the request" : error.message);
  }
}

// Shows a progress bar in `card`, and a button that aborts `controller`. Returns the function that updates the bar.
function renderUpload(card, controller) {
  const upload = cloneTemplate("upload");
  const [status, progressBar, skipButton] = upload.children;
  skipButton.onclick = () => controller.abort();
  card.querySelector(".result").replaceChildren(upload);
  const updateProgress = fraction => {
    progressBar.value = fraction;
    status.textContent = fraction < 1 ? `uploading: ${Math.floor(100 * fraction)}%` : "waiting for the response";
  };
  updateProgress(0);
  return updateProgress;
}

function renderModel(currentModel) {
  model = currentModel;
  document.title = `${model.name} - Kenlet`;
  getElement("model-name").textContent = model.name;
  getElement("class-count").textContent = `${model.classes.length} classes`;
  getElement("classes").textContent = model.classes.join(", ");
  getElement("guarantee").textContent = model.promise;
  if (getElement("model-info").hidden) getElement("classes").parentNode.open = model.classes.length <= 12;
  getElement("model-info").hidden = false;
}

function renderPredictions(card, { rows, preview, model, milliseconds }) {
  Object.assign(card.querySelector("img"), { src: preview, hidden: false });
  const footer = createElement("small", { textContent: `${model.name} · ${milliseconds.toFixed(1)} ms in the server` });
  card.querySelector(".result").replaceChildren(...rows.map(row => createPrediction(row, model.threshold)), footer);
}

function createPrediction(row, threshold) {
  const prediction = cloneTemplate("prediction");
  const [region, label, scoreBar, score, probability, peak] = prediction.children;
  const isKnown = row.label !== null;
  prediction.classList.add(isKnown ? "good" : "warn");
  Object.assign(region, { textContent: `region ${row.region}`, hidden: !row.region });
  label.textContent = isKnown ? row.label.replace(/^unknown$/i, 'the class "$&"') : "unknown";
  scoreBar.firstChild.style.width = `${50 + 50 * Math.tanh((row.score - threshold) / 3)}%`;
  score.textContent = `score ${row.score.toFixed(2)}, threshold ${threshold.toFixed(2)}`;
  const candidates = row.top ?? [{ label: row.closest, probability: row.probability }];
  const ranking = candidates.map(candidate => `${candidate.label} ${formatProbability(candidate.probability)}`).join(", ");
  probability.textContent = isKnown || row.top ? `probability among the known classes: ${ranking}` : `closest class: ${row.closest}`;
  if (row.peak) Object.assign(peak, { textContent: `heatmap peak at ${row.peak.join(", ")}`, hidden: false });
  return prediction;
}

// Shows `outcome`, a key of `counts`, and its `cause` in `card`. Returns `outcome`.
function renderFailure(card, outcome, cause) {
  const label = createElement("strong", { className: "bad", textContent: outcome });
  card.querySelector(".result").replaceChildren(label, createElement("small", { textContent: cause }));
  return outcome;
}

function renderErrorBanner(error) {
  const needsToken = error.status === 401;
  const queueStatus = queue.length === 1 ? "1 image is queued." : `${queue.length} images are queued.`;
  getElement("error-message").textContent = queue.length ? `${error.message.replace(/(?<=\w)$/, ".")} ${queueStatus}` : error.message;
  getElement("error-banner").hidden = false;
  getElement("login").hidden = !needsToken;
  getElement("retry").hidden = needsToken;
  if (needsToken) getElement("token").select();
}

function renderCounts() {
  const nonZeroCounts = Object.entries({ ...counts, queued: queue.length }).filter(([, count]) => count);
  getElement("counts").textContent = nonZeroCounts.map(([outcome, count]) => `${count} ${outcome}`).join(", ");
  getElement("progress").hidden = !nonZeroCounts.length;
}

function enqueueFiles(files) {
  const items = files.map(({ file, name }) => {
    const card = getElement("results").appendChild(cloneTemplate("card"));
    card.querySelector(".file-name").textContent = name;
    return { file, card, controller: new AbortController() };
  });
  queue = queue.concat(items);
  renderCounts();
  items[0]?.card.scrollIntoView({ block: "nearest" });
  processQueue();
}

for (const input of [getElement("file-input"), getElement("directory-input")]) {
  input.onchange = () => {
    enqueueFiles(listSelectedFiles(input));
    input.value = "";
  };
}
window.ondragenter = window.ondragover = event => event.preventDefault();
window.ondrop = async event => {
  event.preventDefault();
  enqueueFiles(await listDroppedFiles(event.dataTransfer));
};
getElement("login").onsubmit = event => {
  event.preventDefault();
  setToken(getElement("token").value);
  processQueue();
};
getElement("retry").onclick = processQueue;
getElement("clear").onclick = () => {
  queue[0]?.controller.abort();
  queue = [];
  counts = createCounts();
  getElement("results").replaceChildren();
  renderCounts();
  processQueue();
};
processQueue();
