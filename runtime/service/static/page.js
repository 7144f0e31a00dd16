// The status page: polls /status, and shows each region's latest frame and label.

import { sendRequest, setToken } from "./client.js";

const POLL_MILLISECONDS = 2000;

const getElement = (id) => document.getElementById(id);

// Returns one child of `container` for each of `items`, cloned from a template where necessary.
// Reusing the children keeps their images on screen during a refresh.
function resizeChildren(container, items, templateId) {
  while (container.children.length > items.length) container.lastElementChild.remove();
  while (container.children.length < items.length) {
    container.append(getElement(templateId).content.firstElementChild.cloneNode(true));
  }
  return [...container.children];
}

function formatLabel(event) {
  if (!event) return "no stable label yet";
  if (event.label === null) return "unknown";
  return event.label.toLowerCase() === "unknown" ? `the class "${event.label}"` : event.label;
}

async function renderRegion(card, camera, { name, event }) {
  card.querySelector(".name").textContent = name;
  card.querySelector(".label").textContent = formatLabel(event);
  card.querySelector(".label").classList.toggle("warn", event?.label === null);
  card.querySelector(".since").textContent = event ? `since ${new Date(event.timestamp).toLocaleString()}` : "";
  const image = card.querySelector("img");
  if (camera.frames) {
    const jpeg = await sendRequest(`frame?${new URLSearchParams({ camera: camera.name, region: name })}`);
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(jpeg);
  }
  image.hidden = !camera.frames;
}

function renderCamera(section, camera) {
  const badge = section.querySelector(".availability");
  const errors = [camera.error, camera.reload_error && `The model could not be reloaded: ${camera.reload_error}`];
  section.querySelector(".name").textContent = camera.name;
  badge.textContent = camera.online ? "online" : "offline";
  badge.classList.toggle("good", camera.online);
  badge.classList.toggle("bad", !camera.online);
  section.querySelector(".details").textContent =
    `Model ${camera.model} (${camera.model_id}). ` +
    `${camera.frames.toLocaleString()} frames, ${camera.inferences.toLocaleString()} inferences.`;
  section.querySelector(".errors").textContent = errors.filter(Boolean).join(". ");
  section.querySelector(".errors").hidden = !errors.some(Boolean);
  const cards = resizeChildren(section.querySelector(".cards"), camera.regions, "region-template");
  return cards.map((card, index) => renderRegion(card, camera, camera.regions[index]));
}

function renderReceivers(receivers) {
  const body = getElement("receivers").querySelector("tbody");
  body.replaceChildren();
  for (const { name, delivered, pending, dropped } of receivers) {
    const row = body.insertRow();
    for (const value of [name, delivered, pending, dropped]) row.insertCell().textContent = value.toLocaleString();
  }
  getElement("receivers").hidden = !receivers.length;
}

async function refreshPage() {
  let failure = null;
  try {
    const { cameras, receivers } = await sendRequest("status");
    renderReceivers(receivers);
    const sections = resizeChildren(getElement("cameras"), cameras, "camera-template");
    await Promise.all(sections.flatMap((section, index) => renderCamera(section, cameras[index])));
  } catch (error) {
    failure = error;
  }
  getElement("error").textContent = failure?.message ?? "";
  getElement("error").hidden = !failure;
  getElement("token-form").hidden = failure?.status !== 401;
}

getElement("token-form").addEventListener("submit", (event) => {
  event.preventDefault();
  setToken(getElement("token").value);
  refreshPage();
});

while (true) {
  if (!document.hidden) await refreshPage();
  await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
}
