// Stages the game's moments, one after another. With a voice, each waits for its line and lasts as long.

import { buildCard } from "./cards.js";
import { byId, make } from "./dom.js";
import { symbol } from "./symbols.js";

const LEAST_MS = { shout: 1800, right: 1600, wrong: 2200, time: 1400, reveal: 3600, points: 3600, news: 2000 };
const HURRIED_MS = 700; // once the voice has gone on to the next
const MARKED = ["right", "wrong", "time"];

let queue = [];
let seen = null;
let phase = "";
let voiced = null;
let showing = null;
let timer = 0;
let onCurtain = () => {};

export const whenMomentsChange = (act) => (onCurtain = act);

export const aMomentIsComing = () => !showing && queue.length > 0;

export function forgetMoments() {
  [queue, seen] = [[], null];
  show(null);
}

export function followMoments(page) {
  const latest = page.moments.at(-1)?.number ?? seen ?? 0;
  // A page that has only just opened replays nothing, and one that has fallen behind skips ahead.
  const fresh = page.moments.filter(({ number }) => number > (seen ?? latest));
  [seen, voiced] = [latest, page.voiced];
  if (fresh.length) {
    queue = [...queue.filter(({ line }) => voiced !== null && line > voiced), ...fresh];
    if (showing) showing.overtaken = true;
  } else if (page.phase !== phase && voiced === null) queue = []; // the table has moved on
  phase = page.phase;
  advance();
}

function advance() {
  clearTimeout(timer);
  const due = queue.length > 0 && (voiced === null || queue[0].line <= voiced);
  if (showing) {
    const hurried = due && (voiced !== null || showing.overtaken);
    const left = showing.since + (hurried ? HURRIED_MS : LEAST_MS[showing.moment.kind]) - performance.now();
    if (left > 0) return void (timer = setTimeout(advance, left));
    const spoken = voiced !== null && showing.moment.kind !== "shout";
    if (!due && spoken && (voiced <= showing.until || queue.length > 0)) return;
  }
  if (due || showing) show(due ? queue.shift() : null);
  if (due) advance();
}

function show(cued) {
  showing = cued && { ...cued, since: performance.now() };
  byId("moment").replaceChildren(...(cued ? [build(cued.moment)] : []));
  byId("moment").hidden = !cued;
  if (cued) document.body.dataset.moment = cued.moment.kind;
  else delete document.body.dataset.moment;
  onCurtain();
}

function build({ kind, title, cards }) {
  const banner = make("p", { className: "banner" }, MARKED.includes(kind) ? symbol(kind) : "", title);
  const row = make("div", { className: cards.length > 4 ? "row many" : "row" });
  row.append(...cards.map((card, place) => buildCard(card, make("div"), place)));
  const brief = cards.map(({ text, player }) => (text === "+1" ? player : text || player)).join(", ");
  return make("div", { className: `moment ${kind}` }, banner, row, make("p", { className: "brief" }, brief));
}
