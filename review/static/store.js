// The page's copy of the server's state, and the requests that change it.

import { sendRequest } from "./client.js";

const TAB_ID_KEY = "kenlet-review-tab";
// The server keeps one undo history per tab. sessionStorage preserves the tab's identity through a reload.
const tabId = sessionStorage.getItem(TAB_ID_KEY) ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
sessionStorage.setItem(TAB_ID_KEY, tabId);

export class Store {
  overview; // the data that no action changes
  state; // the latest revision of the labels and suggestions
  samples; // one object per sample, updated in place

  static async load() {
    const store = new Store();
    store.overview = await sendRequest("overview");
    const { samples, reviewId } = store.overview;
    store.samples = samples.map((sample, index) => ({ ...sample, index, url: `${reviewId}/samples/${index}` }));
    await store.refreshState();
    return store;
  }

  async refreshState() {
    this.#setState(await sendRequest(`${this.overview.reviewId}/state?tab_id=${tabId}`));
  }

  getSamples(indices) {
    return indices.map((index) => this.samples[index]);
  }

  // Saves `getDecision(sample)` for each of `samples`. Resolves to the changed samples.
  saveDecisions(samples, getDecision, allowRespelling) {
    const changes = samples.map((sample) => ({ index: sample.index, label: null, unknown: false, ...getDecision(sample) }));
    return this.#sendAction("decisions", { allow_respelling: allowRespelling }, JSON.stringify(changes));
  }

  // `direction` is "undo" or "redo". Resolves to the changed samples.
  stepHistory(direction) {
    return this.#sendAction(`history/${direction}`);
  }

  // The server rejects the action with status 409 if this tab's revision is stale.
  async #sendAction(route, parameters = {}, body = undefined) {
    const query = new URLSearchParams({ ...parameters, tab_id: tabId, revision: this.state.revision });
    const { state, changedIndices } = await sendRequest(`${this.overview.reviewId}/${route}?${query}`, { method: "POST", body });
    this.#setState(state);
    return this.getSamples(changedIndices);
  }

  #setState(state) {
    this.state = state;
    for (const sample of this.samples) {
      Object.assign(sample, state.decisions[sample.index], { suggestion: state.suggestions[sample.index] });
    }
  }
}
