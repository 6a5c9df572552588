// What only the table page does: the invitation, and fitting a screen that nobody can scroll.

import { byId, setText } from "./dom.js";

const SMALLEST = 0.4;
const STEPS = 5;

export function drawInvitation(join) {
  byId("invite").hidden = !join?.code;
  if (!join?.code) return;
  if (byId("qr").getAttribute("src") !== join.qr) byId("qr").src = join.qr;
  setText(byId("invite-address"), join.address);
  setText(byId("invite-code"), `${join.code.slice(0, 3)} ${join.code.slice(3)}`);
}

// Offsets, unlike scroll sizes, take no notice of a card that is in mid-flight.
function fits(box) {
  const parts = [...box.children].filter((part) => part.offsetHeight);
  return parts.every((part) => part.offsetTop >= 0 && part.offsetTop + part.offsetHeight <= box.clientHeight + 1);
}

function fit(box) {
  const tryAt = (size) => {
    box.style.setProperty("--fit", size);
    return fits(box);
  };
  if (tryAt(1)) return;
  let [small, large] = [SMALLEST, 1];
  for (let step = 0; step < STEPS; step++) {
    const middle = (small + large) / 2;
    if (tryAt(middle)) small = middle;
    else large = middle;
  }
  tryAt(small);
}

export const fitScreen = () => ["stage", "moment"].map(byId).forEach(fit);
