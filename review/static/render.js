// Renders the store and the navigation state.

import { createCards, updateCard } from "./cards.js";
import { renderDetails } from "./details.js";
import { createElement, formatClassName, formatCount, getElement } from "./dom.js";

const grid = getElement("grid");
const nameInput = getElement("name");
let renderedGroup;
let renderedClassNames;

export function renderPage(store, navigation) {
  for (const element of document.querySelectorAll("#actions, main, #side-panel")) element.hidden = false;
  renderHeader(store, navigation);
  renderActions(store, navigation);
  renderGroup(navigation);
  renderDetails(navigation.currentSample, store).catch(showError);
}

export function renderSubmitButton() {
  const name = nameInput.value.trim().toLowerCase();
  const isKnown = !name || renderedClassNames.some((className) => className.toLowerCase() === name);
  getElement("submit-name").textContent = isKnown ? "Label" : "New class";
}

export function showStatus(message) {
  getElement("status").textContent = message;
}

export function showError({ message, status }) {
  getElement("error-message").textContent = getElement("large-view-error").textContent = message;
  getElement("error").hidden = false;
  getElement("login").hidden = status !== 401;
}

export function clearError() {
  getElement("large-view-error").textContent = "";
  getElement("error").hidden = true;
}

export const getColumnCount = () => getComputedStyle(grid).gridTemplateColumns.split(" ").length;

function renderHeader(store, { views, view, availableViews }) {
  const bar = getElement("views");
  views.forEach((candidate, viewIndex) => {
    const button = bar.children[viewIndex] ?? bar.appendChild(createElement("button"));
    Object.assign(button, { textContent: candidate.getTitle(), hidden: !availableViews.includes(candidate), ariaCurrent: candidate === view });
    Object.assign(button.dataset, { command: "openView", argument: viewIndex });
  });
  const reviewedCount = store.samples.filter((sample) => sample.reviewed).length;
  getElement("progress").textContent = `${reviewedCount.toLocaleString("en")} of ${formatCount(store.samples.length, "image")} reviewed`;
}

function renderActions({ overview, state }, navigation) {
  const hasOneSuggestion = navigation.view.isBulk || navigation.targets.length === 1;
  getElement("suggestion").textContent = `→ ${hasOneSuggestion ? formatClassName(navigation.majoritySuggestion) : "each suggestion"}`;
  getElement("keep").hidden = !overview.labeledIndices.length;
  getElement("undo").disabled = !state.canUndo;
  getElement("redo").disabled = !state.canRedo;
  if (renderedClassNames !== state.classNames) {
    renderedClassNames = state.classNames;
    getElement("class-names").replaceChildren(...state.classNames.map((name) => new Option("", name)));
  }
  renderSubmitButton();
}

function renderGroup({ view, group, groupCount, cursor, selection }) {
  if (group !== renderedGroup) {
    renderedGroup = group;
    createCards(grid, group);
    grid.scrollTop = 0;
  }
  getElement("title").textContent = `${view.groupNoun} ${view.groupIndex + 1} of ${groupCount}`;
  getElement("selection-count").textContent = `${selection.size} of ${formatCount(group.length, "image")} selected.`;
  getElement("hint").textContent = view.hint;
  [...grid.children].forEach((card, position) => {
    Object.assign(card, { id: `card-${position}`, role: "option", ariaSelected: selection.has(group[position]) });
    Object.assign(card.dataset, { command: "clickSample", argument: position });
    card.classList.toggle("current", position === cursor);
    updateCard(card, group[position]);
  });
  grid.setAttribute("aria-activedescendant", `card-${cursor}`);
  grid.children[cursor].scrollIntoView({ block: "nearest" });
  if (document.activeElement !== nameInput) grid.focus({ preventScroll: true });
}
