// The timer counts down here, between the host's readings.

import { byId, setText } from "./dom.js";

const ENDING_SECONDS = 10;

let reading = null;
let readAt = 0;
let ticker = 0;

export function setClock(clock) {
  reading = clock;
  readAt = performance.now();
  byId("clock").hidden = !clock;
  byId("clock").classList.toggle("soft", Boolean(clock?.soft));
  clearInterval(ticker);
  if (clock) draw();
  else document.body.classList.remove("ending");
  if (clock?.running) ticker = setInterval(draw, 250);
}

function draw() {
  const left = Math.max(0, reading.remaining - (reading.running ? (performance.now() - readAt) / 1000 : 0));
  const seconds = Math.ceil(left);
  const ending = reading.running && !reading.soft && seconds <= ENDING_SECONDS;
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  setText(byId("clock-time"), ending ? String(seconds) : time);
  setText(byId("clock-state"), ending ? "seconds left" : reading.running ? "left" : "on hold");
  byId("clock").style.setProperty("--left", Math.min(1, left / reading.total).toFixed(3));
  document.body.classList.toggle("ending", ending);
}
