// The host's face: whether it is listening, and what it took the last request to be.

import { byId, setText } from "./dom.js";

const HEARD_MS = 7000;

let requests = null;
let timer = 0;

export function drawPresence(host) {
  byId("host").dataset.state = host.state;
  setText(byId("host-state"), host.state === "trouble" ? "Trouble with the sound" : host.label);
  setText(byId("trouble"), host.state === "trouble" ? host.label : "");
  if (requests !== null && host.requests !== requests && host.heard) {
    setText(byId("heard-words"), host.heard);
    byId("heard").hidden = false;
    clearTimeout(timer);
    timer = setTimeout(() => (byId("heard").hidden = true), HEARD_MS);
  }
  requests = host.requests;
}
