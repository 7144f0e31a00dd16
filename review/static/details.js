// The details of one sample: its image, its top classes and the reason for the model's prediction.
// They are displayed in the side panel, or full screen in the large view.

import { createCards } from "./cards.js";
import { sendRequest } from "./client.js";
import { createElement, formatDecision, getElement } from "./dom.js";

const DEBOUNCE_MS = 40; // an arrow key may be held down
const dialog = getElement("large-view");
let latestRequest;
let showsHeatmap = false;
let isHeatmapPending = false;
let displayed = { sample: null, topClasses: [] };

const getPreviewUrl = (sample, size, isWhole) => `${sample.url}/preview?size=${size}&whole=${isWhole}`;

export const isLargeViewOpen = () => dialog.open;

// The sample and the top classes that are on screen. They lag behind the cursor while a request is pending.
export const getDisplayedDetails = () => displayed;

export function toggleLargeView() {
  if (dialog.open) return dialog.close();
  dialog.append(getElement("details"));
  dialog.showModal();
}

export function toggleHeatmap() {
  getElement("toggle-heatmap").ariaPressed = showsHeatmap = !showsHeatmap;
}

dialog.addEventListener("close", () => {
  if (dialog.open) return; // the event is asynchronous, and the dialog has been reopened since
  getElement("side-panel").prepend(getElement("details"));
  getElement("grid").focus({ preventScroll: true });
});

export async function renderDetails(sample, store) {
  const request = (latestRequest = Symbol());
  const size = dialog.open ? "large" : "small";
  if (sample !== displayed.sample || size !== displayed.size) {
    await new Promise((resolve) => setTimeout(resolve, DEBOUNCE_MS));
    if (request !== latestRequest) return;
    const details = await fetchDetails(sample, size);
    if (request !== latestRequest) return;
    displayed = { sample, size, ...details };
    renderExplanation(displayed);
  }
  getElement("current-label").textContent = `This image: ${formatDecision(sample)}`;
  renderNeighbors(store);
  await renderImages();
}

// A heatmap can take seconds, so the plain images are displayed first, and only one heatmap is requested at a time.
async function renderImages() {
  const details = displayed;
  const { wholeImageUrl, regionImageUrl } = (showsHeatmap && details.overlays) || details;
  getElement("whole-image").src = wholeImageUrl;
  Object.assign(getElement("region-image"), { hidden: !details.box, src: regionImageUrl ?? "data:," });
  const isMissing = showsHeatmap && !details.overlays && wholeImageUrl !== "data:,";
  getElement("heatmap-status").textContent = isMissing ? "computing" : "";
  if (!isMissing || isHeatmapPending) return;
  isHeatmapPending = true;
  try {
    const fetchOverlay = (isWhole) => sendRequest(`${getPreviewUrl(details.sample, details.size, isWhole)}&heatmap=true`);
    details.overlays = { wholeImageUrl: await fetchOverlay(true), regionImageUrl: details.box && (await fetchOverlay(false)) };
  } finally {
    isHeatmapPending = false;
    getElement("heatmap-status").textContent = "";
  }
  await renderImages();
}

async function fetchDetails(sample, size) {
  // An image that can no longer be read still has an explanation, and its card displays the error.
  const fetchPreview = (isWhole) => sendRequest(getPreviewUrl(sample, size, isWhole)).catch(() => "data:,");
  const [explanation, wholeImageUrl] = await Promise.all([sendRequest(`${sample.url}/explanation`), fetchPreview(true)]);
  return { ...explanation, wholeImageUrl, regionImageUrl: explanation.box && (await fetchPreview(false)) };
}

function renderExplanation({ path, box, reason, score, threshold, topClasses }) {
  getElement("path").textContent = path + (box ? ` [${box.map((side) => +side.toFixed(2)).join(", ")}]` : "");
  getElement("reason").textContent = reason;
  getElement("score").textContent = `Score ${score.toFixed(2)}, threshold ${threshold.toFixed(2)}.`;
  getElement("top-classes").replaceChildren(...topClasses.map(createTopClassButton));
}

function createTopClassButton({ name, probability }, rank) {
  const button = createElement("button", createElement("kbd", rank + 1), createElement("span", name), `${Math.round(100 * probability)}%`);
  button.dataset.command = `applyTopClass${rank + 1}`;
  return button;
}

function renderNeighbors(store) {
  if (displayed.revision === store.state.revision) return;
  displayed.revision = store.state.revision;
  createCards(getElement("neighbors"), store.getSamples(displayed.neighbors));
}
