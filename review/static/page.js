// The entry point of the review page.

import { setToken } from "./client.js";
import { CommandRunner } from "./commands.js";
import { getElement } from "./dom.js";
import { bindInput } from "./input.js";
import { clearError, showError, showStatus } from "./render.js";
import { Store } from "./store.js";

let runner;

async function loadPage() {
  try {
    const store = await Store.load();
    if (runner) return;
    runner = new CommandRunner(store);
    bindInput(runner);
    clearError();
    showStatus(`Every action is saved to ${store.overview.tableName}.`);
  } catch (error) {
    showStatus("");
    showError(error);
  }
}

getElement("login").addEventListener("submit", (event) => {
  event.preventDefault();
  setToken(getElement("token").value);
  if (!runner) return loadPage();
  clearError();
  runner.renderPage();
});

loadPage();
