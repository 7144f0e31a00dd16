// The user's commands, and the guard that applies each one only to what was on screen when it was issued.

import { getDisplayedDetails, isLargeViewOpen, toggleHeatmap, toggleLargeView } from "./details.js";
import { formatCount, formatDecision, getElement } from "./dom.js";
import { Navigation } from "./navigation.js";
import { clearError, getColumnCount, renderPage, showError, showStatus } from "./render.js";

// After a save has opened another group or was rejected as stale, labelling is disabled for longer than a double click takes.
const COOLDOWN_MS = 500;

const toDecision = (className) => ({ label: className, unknown: className === null });

// `savesLabels` marks the commands that write labels, and `inLargeView` those that also work in the large view.
function createCommands(store, navigation) {
  async function saveDecisions(samples, getDecision, allowRespelling = false) {
    const labels = new Set((await store.saveDecisions(samples, getDecision, allowRespelling)).map(formatDecision));
    return `Saved ${formatCount(samples.length, "image")}${labels.size === 1 ? ` as ${[...labels][0]}` : ""}.`;
  }

  async function labelTargets(getDecision, allowRespelling) {
    const message = await saveDecisions(navigation.targets, getDecision, allowRespelling);
    showStatus(navigation.advanceCursor() ? message : `${message} This view is finished.`);
  }

  async function submitName(name) {
    await labelTargets(() => ({ label: name }), true);
    // The name is cleared only once it is saved, and only if the user has not started another.
    if (getElement("name").value.trim() === name) getElement("name").value = "";
  }

  function acceptSuggestion() {
    const { view, majoritySuggestion } = navigation;
    return labelTargets((sample) => toDecision(view.isBulk ? majoritySuggestion : sample.suggestion));
  }

  // Labels the one sample that the details display, whatever is selected.
  async function applyTopClass(rank) {
    const { sample, topClasses } = getDisplayedDetails();
    if (sample !== navigation.currentSample || !topClasses[rank]) return showStatus("Not saved: that class is not displayed for this image.");
    showStatus(await saveDecisions([sample], () => ({ label: topClasses[rank].name })));
    navigation.selection.delete(sample);
    if (!navigation.view.isBulk && !navigation.selection.size) navigation.advanceCursor();
  }

  async function stepHistory(direction, pastTense) {
    const samples = await store.stepHistory(direction);
    showStatus(samples.length ? `${pastTense} for ${formatCount(samples.length, "image")}.` : `There is nothing to ${direction}.`);
    if (samples.length) navigation.revealSamples(samples);
  }

  function openNextView() {
    const { availableViews, view } = navigation;
    navigation.openGroup(availableViews[(availableViews.indexOf(view) + 1) % availableViews.length]);
  }

  return {
    moveLeft: { inLargeView: true, run: () => navigation.moveCursor(-1) },
    moveRight: { inLargeView: true, run: () => navigation.moveCursor(1) },
    moveUp: { run: () => navigation.moveCursor(-getColumnCount()) },
    moveDown: { run: () => navigation.moveCursor(getColumnCount()) },
    clickSample: { run: (position) => navigation.clickSample(Number(position)) },
    toggleSample: { run: () => navigation.toggleCurrentSample() },
    toggleAll: { run: () => navigation.toggleAll() },
    toggleLargeView: { inLargeView: true, run: toggleLargeView },
    toggleHeatmap: { inLargeView: true, run: toggleHeatmap },
    openNextGroup: { run: () => navigation.openGroup(navigation.view, navigation.view.groupIndex + 1) },
    openPreviousGroup: { run: () => navigation.openGroup(navigation.view, navigation.view.groupIndex - 1) },
    openView: { run: (viewIndex) => navigation.openGroup(navigation.views[viewIndex]) },
    openNextView: { run: openNextView },
    undo: { inLargeView: true, run: () => stepHistory("undo", "Undone") },
    redo: { inLargeView: true, run: () => stepHistory("redo", "Redone") },
    submitName: { savesLabels: true, run: submitName },
    acceptSuggestion: { savesLabels: true, run: acceptSuggestion },
    keepLabel: { savesLabels: true, run: () => labelTargets(({ label, unknown }) => ({ label, unknown })) },
    markUnknown: { savesLabels: true, run: () => labelTargets(() => toDecision(null)) },
    clearLabel: { savesLabels: true, run: () => labelTargets(() => ({})) },
    applyTopClass1: { savesLabels: true, inLargeView: true, run: () => applyTopClass(0) },
    applyTopClass2: { savesLabels: true, inLargeView: true, run: () => applyTopClass(1) },
    applyTopClass3: { savesLabels: true, inLargeView: true, run: () => applyTopClass(2) },
  };
}

// Commands are never queued: one that is issued while a request is pending was meant for another screen.
// The body's data-state is "ready", "saving" or "cooldown".
export class CommandRunner {
  #store;
  #navigation;
  #commands;
  #cooldownTimer;

  constructor(store) {
    this.#store = store;
    this.#navigation = new Navigation(store);
    this.#commands = createCommands(store, this.#navigation);
    this.#setState("ready");
    this.renderPage();
  }

  renderPage() {
    renderPage(this.#store, this.#navigation);
  }

  // Returns whether the command `name` may run now. `clickCount` is 2 for the second click of a double click.
  canRun(name, clickCount = 0) {
    const { savesLabels, inLargeView } = this.#commands[name];
    const { state } = document.body.dataset;
    if (isLargeViewOpen() && !inLargeView) return false;
    return savesLabels ? state === "ready" && clickCount < 2 : state !== "saving";
  }

  async run(name, argument, clickCount) {
    if (!this.canRun(name, clickCount)) return;
    const { run, savesLabels } = this.#commands[name];
    const previousGroup = this.#navigation.group;
    const request = run(argument);
    if (request instanceof Promise) {
      this.#setState("saving");
      const error = await request.then(clearError, (reason) => reason);
      if (error) await this.#handleError(error);
      const showsOtherLabels = error?.status === 409 || (savesLabels && this.#navigation.group !== previousGroup);
      this.#setState(showsOtherLabels ? "cooldown" : "ready");
    }
    this.renderPage();
  }

  async #handleError(error) {
    showError(error);
    showStatus("The last action was not confirmed as saved.");
    if (error.status !== 409) return;
    await this.#store.refreshState().then(() => showStatus("The page now shows the current labels."), showError);
  }

  #setState(state) {
    clearTimeout(this.#cooldownTimer);
    document.body.dataset.state = state;
    if (state === "cooldown") this.#cooldownTimer = setTimeout(() => this.#setState("ready"), COOLDOWN_MS);
  }
}
