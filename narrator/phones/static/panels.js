// Panels that open over the game, one on another. Each is a step in the history, so Back closes it.
//
// A panel is a function from the latest screen to `{ title, note, rows }`, or to nothing once it no longer
// applies. A row is `{ id, build }`, and keeps its element for as long as its id stays the same.

import { byId, drawList, make, setText } from "./dom.js";

const stack = [];
let changed = () => {};

export const whenPanelsChange = (act) => (changed = act);

export const panelDepth = () => stack.length;

export function openPanel(panel) {
  stack.push(panel);
  history.pushState({ depth: stack.length }, "");
  changed();
}

function drop(depth) {
  if (depth >= stack.length) return false;
  history.go(depth - stack.length);
  stack.length = depth;
  return true;
}

export const closePanels = () => drop(0) && changed();

export const goBack = () => stack.length > 0 && drop(stack.length - 1) && changed();

export const action = (label, onclick, className = "") => ({
  id: [label, className],
  build() {
    const button = make("button", { type: "button", className, onclick }, label);
    button.dataset.key = label;
    return button;
  },
});

export const link = (label, panel) => action(label, () => openPanel(panel), "link");

// `outdated` closes them all. Returns whether one is still open.
export function drawPanel(screen, outdated) {
  const drawn = outdated ? [] : stack.map((panel) => panel(screen));
  drop(drawn.map(Boolean).lastIndexOf(true) + 1);
  const top = drawn[stack.length - 1];
  setText(byId("panel-title"), top?.title ?? "");
  setText(byId("panel-note"), top?.note ?? "");
  drawList(byId("panel-rows"), top?.rows ?? [], (row) => row.build(), (row) => JSON.stringify(row.id));
  return Boolean(top);
}

addEventListener("popstate", ({ state }) => {
  const depth = state?.depth ?? 0;
  if (depth > stack.length) return history.go(stack.length - depth); // Forward, to a panel that has gone
  if (depth === stack.length) return;
  stack.length = depth;
  changed();
});
