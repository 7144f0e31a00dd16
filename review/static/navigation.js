// What is on screen. A view is a list of groups of samples. One group is open, with a cursor and a selection.

import { formatDecision } from "./dom.js";

const PAGE_SIZE = 60;

const isUnreviewed = (sample) => !sample.reviewed;

function splitIntoPages(indices) {
  return Array.from({ length: Math.ceil(indices.length / PAGE_SIZE) }, (_, page) => indices.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE));
}

// Returns the largest subset of `samples` with equal `getKey(sample)`.
function findLargestSubset(samples, getKey) {
  return [...Map.groupBy(samples, getKey).values()].sort((first, second) => second.length - first.length)[0];
}

// `getGroups` returns sample indices. In a view with `isBulk`, a group opens selected and is labelled as a whole.
function createViews(store) {
  const { clusters, labeledIndices, duplicateGroups } = store.overview;
  const views = [
    {
      groupNoun: "Cluster",
      isBulk: true,
      hint: "Outliers come first. Deselect those that do not belong, then label the rest.",
      getGroups: () => clusters,
      getTitle: () => `Clusters (${clusters.length})`,
    },
    {
      groupNoun: "Class",
      isBulk: true,
      hint: "These resemble images that you have labelled, the least similar first. Deselect the wrong ones, then accept the suggestion.",
      getGroups: () => store.state.propagatedGroups,
      getTitle: () => `Suggested (${store.state.propagatedGroups.flat().length})`,
    },
    {
      groupNoun: "Page",
      hint: "The most suspect labels come first. Keep each, or accept the suggestion after the arrow.",
      getGroups: () => splitIntoPages(labeledIndices),
      getTitle: () => `Label issues (${store.samples.filter((sample) => sample.hasIssue && !sample.reviewed).length} left)`,
    },
    {
      groupNoun: "Group",
      hint: "Groups with conflicting labels come first.",
      getGroups: () => duplicateGroups,
      getTitle: () => `Near duplicates (${duplicateGroups.length})`,
    },
  ];
  for (const view of views) {
    view.groupIndex = Math.max(0, view.getGroups().findIndex((indices) => store.getSamples(indices).some(isUnreviewed)));
  }
  return views;
}

export class Navigation {
  views;
  view;
  group; // the samples on screen; a new array whenever a group opens
  groupCount;
  cursor;
  selection;
  #store;

  constructor(store) {
    this.#store = store;
    this.views = createViews(store);
    const isFullyLabeled = store.overview.labeledIndices.length === store.samples.length;
    this.#openUnreviewed(this.availableViews.find((view) => !(isFullyLabeled && view.isBulk)));
  }

  get availableViews() {
    return this.views.filter((view) => view === this.view || view.getGroups().length);
  }

  get currentSample() {
    return this.group[this.cursor];
  }

  // The samples that an action applies to: the selection, or else the current sample.
  get targets() {
    return this.selection.size ? this.group.filter((sample) => this.selection.has(sample)) : [this.currentSample];
  }

  get majoritySuggestion() {
    return findLargestSubset(this.targets, (sample) => sample.suggestion)[0].suggestion;
  }

  // In a bulk view this selects the largest set of equally labelled samples, so a finished cluster can be renamed.
  openGroup(view, groupIndex = view.groupIndex) {
    const groups = view.getGroups();
    if (!groups.length) return;
    this.view = view;
    this.groupCount = groups.length;
    view.groupIndex = (groupIndex + groups.length) % groups.length;
    this.group = this.#store.getSamples(groups[view.groupIndex]);
    this.cursor = Math.max(0, this.group.findIndex(isUnreviewed));
    this.selection = new Set(view.isBulk ? findLargestSubset(this.group, (sample) => sample.reviewed && formatDecision(sample)) : []);
  }

  // Moves to the next unreviewed sample after the targets were labeled. Returns false if the view has none left.
  advanceCursor() {
    // A cluster's deselected outliers are deferred until the other clusters are done.
    const skipsGroup = this.view.isBulk && this.selection.size > 0;
    const nextCursor = skipsGroup ? -1 : this.group.findIndex((sample, position) => position >= this.cursor && isUnreviewed(sample));
    this.selection.clear();
    if (nextCursor < 0) return this.#openNextUnreviewedGroup();
    this.cursor = nextCursor;
    return true;
  }

  // Opens the group that contains the first of `samples`, and selects those that it contains.
  revealSamples(samples) {
    const containsSample = (indices) => indices.includes(samples[0].index);
    const view = [this.view, ...this.views].find((candidate) => candidate.getGroups().some(containsSample));
    this.openGroup(view, view.getGroups().findIndex(containsSample));
    this.cursor = this.group.indexOf(samples[0]);
    this.selection = new Set(samples.length > 1 ? samples.filter((sample) => this.group.includes(sample)) : []);
  }

  moveCursor(offset) {
    this.cursor = Math.min(Math.max(this.cursor + offset, 0), this.group.length - 1);
  }

  toggleCurrentSample() {
    if (!this.selection.delete(this.currentSample)) this.selection.add(this.currentSample);
  }

  toggleAll() {
    this.selection = new Set(this.selection.size ? [] : this.group);
  }

  // Outside bulk views the first click only moves the cursor, so that inspecting a sample does not select it.
  clickSample(position) {
    const togglesSelection = this.view.isBulk || position === this.cursor;
    this.cursor = position;
    if (togglesSelection) this.toggleCurrentSample();
  }

  #openNextUnreviewedGroup() {
    const groupIndices = this.view.getGroups().flatMap((indices, groupIndex) => (this.#store.getSamples(indices).some(isUnreviewed) ? [groupIndex] : []));
    if (!groupIndices.length) return false;
    this.#openUnreviewed(this.view, groupIndices.find((groupIndex) => groupIndex > this.view.groupIndex) ?? groupIndices[0]);
    return true;
  }

  #openUnreviewed(view, groupIndex) {
    this.openGroup(view, groupIndex);
    if (view.isBulk && this.group.some(isUnreviewed)) this.selection = new Set(this.group.filter(isUnreviewed));
  }
}
