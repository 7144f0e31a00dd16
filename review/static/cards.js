// The thumbnail cards of samples.

import { sendRequest } from "./client.js";
import { formatClassName, formatDecision, getElement } from "./dom.js";

// Thumbnails load when they near the viewport, a few at a time, so that a save never queues behind them.
const MAX_CONCURRENT_REQUESTS = 3;
const pendingImages = new Set();
let activeRequestCount = 0;
const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) isIntersecting ? pendingImages.add(target) : pendingImages.delete(target);
    loadThumbnails();
  },
  { scrollMargin: "300px" },
);

function loadThumbnails() {
  for (const image of pendingImages) {
    if (activeRequestCount === MAX_CONCURRENT_REQUESTS) return;
    cancelThumbnail(image);
    activeRequestCount++;
    sendRequest(image.dataset.url)
      .then((dataUrl) => (image.src = dataUrl), (error) => (image.alt = error.message))
      .finally(() => {
        activeRequestCount--;
        loadThumbnails();
      });
  }
}

function cancelThumbnail(image) {
  pendingImages.delete(image);
  observer.unobserve(image);
}

// Replaces the children of `list` with one card for each of `samples`.
export function createCards(list, samples) {
  list.querySelectorAll("img").forEach(cancelThumbnail);
  list.replaceChildren();
  for (const sample of samples) {
    const card = list.appendChild(getElement("card").content.firstElementChild.cloneNode(true));
    card.firstChild.dataset.url = `${sample.url}/preview`;
    observer.observe(card.firstChild);
    updateCard(card, sample);
  }
}

export function updateCard(card, sample) {
  const [label, note] = card.querySelectorAll("small");
  const isUnlabeled = sample.label === null && !sample.unknown;
  label.textContent = (sample.reviewed ? "✓ " : "") + formatDecision(sample);
  label.className = sample.reviewed ? "good" : isUnlabeled ? "muted" : "";
  note.textContent = formatNote(sample, isUnlabeled);
  note.className = sample.hasIssue && !sample.reviewed ? "warn" : "muted";
}

function formatNote({ reviewed, given, label, hasIssue, suggestion }, isUnlabeled) {
  if (reviewed) return given !== null && given !== label ? `was ${given}` : "";
  return hasIssue || (isUnlabeled && suggestion !== null) ? `→ ${formatClassName(suggestion)}?` : "";
}
