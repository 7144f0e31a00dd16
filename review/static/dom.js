// DOM and text helpers. Class names and paths are only ever inserted as text.

export const getElement = (id) => document.getElementById(id);

export function createElement(tagName, ...children) {
  const element = document.createElement(tagName);
  element.append(...children);
  return element;
}

export const formatCount = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// null means unknown, and a class may itself be named "unknown".
export function formatClassName(className) {
  if (className === null) return "unknown";
  return className.toLowerCase() === "unknown" ? `the class "${className}"` : className;
}

export function formatDecision({ label, unknown }) {
  return unknown ? "unknown" : label === null ? "no label" : formatClassName(label);
}
