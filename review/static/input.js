// Translates keys and clicks into commands.

import { isLargeViewOpen } from "./details.js";
import { getElement } from "./dom.js";
import { renderSubmitButton } from "./render.js";

// A character is a shortcut only if no other follows within this delay. Otherwise both start a class name.
const SHORTCUT_DELAY_MS = 350;
const CHARACTER_SHORTCUTS = {
  a: "toggleAll",
  e: "toggleLargeView",
  h: "toggleHeatmap",
  n: "openNextGroup",
  p: "openPreviousGroup",
  v: "openNextView",
  s: "acceptSuggestion",
  k: "keepLabel",
  u: "markUnknown",
  x: "clearLabel",
  z: "undo",
  y: "redo",
  1: "applyTopClass1",
  2: "applyTopClass2",
  3: "applyTopClass3",
};
const NAVIGATION_KEYS = { ArrowLeft: "moveLeft", ArrowRight: "moveRight", ArrowUp: "moveUp", ArrowDown: "moveDown", " ": "toggleSample" };

export function bindInput(runner) {
  const nameInput = getElement("name");
  const focusGrid = () => getElement("grid").focus({ preventScroll: true });
  let pendingShortcut = null;

  function takePendingShortcut() {
    const shortcut = pendingShortcut;
    clearTimeout(shortcut?.timer);
    pendingShortcut = null;
    return shortcut;
  }

  function flushShortcut() {
    const shortcut = takePendingShortcut();
    if (shortcut?.couldRun) runner.run(shortcut.command);
  }

  function handleCharacter(event) {
    const character = event.key.toLowerCase();
    const command = CHARACTER_SHORTCUTS[character];
    if (character === pendingShortcut?.key.toLowerCase()) flushShortcut();
    const continuesName = pendingShortcut || (nameInput.value && !isLargeViewOpen());
    if (continuesName || !(command || character === "l")) {
      // The browser inserts this character into the input once it has the focus.
      const prefix = takePendingShortcut()?.key ?? "";
      if (isLargeViewOpen()) return;
      nameInput.value += prefix;
      nameInput.focus();
      return nameInput.setSelectionRange(nameInput.value.length, nameInput.value.length);
    }
    event.preventDefault();
    if (!command) return nameInput.focus();
    pendingShortcut = { key: event.key, command, couldRun: runner.canRun(command), timer: setTimeout(flushShortcut, SHORTCUT_DELAY_MS) };
  }

  function getImmediateCommand({ key, ctrlKey, metaKey, shiftKey, altKey, target }) {
    if (altKey || (key === " " && target.matches("button"))) return undefined;
    if (!(ctrlKey || metaKey)) return NAVIGATION_KEYS[key];
    return { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
  }

  addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      takePendingShortcut();
      if (!isLargeViewOpen()) nameInput.value = "";
      renderSubmitButton();
      return focusGrid();
    }
    if (!event.key || event.target.matches("input")) return;
    const command = getImmediateCommand(event);
    if (command) {
      event.preventDefault();
      flushShortcut();
      if (!event.repeat || event.key.startsWith("Arrow")) runner.run(command);
    } else if (/^\S$/u.test(event.key) && !(event.repeat || event.ctrlKey || event.metaKey || event.altKey)) {
      handleCharacter(event);
    }
  });

  // A click on a card or a button leaves the focus in the name input, so that typing continues there.
  addEventListener("mousedown", (event) => {
    if (document.activeElement === nameInput && event.target.closest("main")) event.preventDefault();
  });

  addEventListener("click", ({ target, detail: clickCount }) => {
    flushShortcut();
    const { command, argument } = target.closest("[data-command]")?.dataset ?? {};
    if (command) runner.run(command, argument, clickCount);
    else if (target.closest("#side-panel #detail-images")) runner.run("toggleLargeView");
  });

  nameInput.addEventListener("input", renderSubmitButton);

  getElement("name-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const name = nameInput.value.trim();
    if (!name) return;
    await runner.run("submitName", name);
    if (!nameInput.value) focusGrid();
  });
}
