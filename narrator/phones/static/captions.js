// What the host has said: the whole of its last announcement, and earlier lines on request.

import { byId, drawList, make, setText } from "./dom.js";

const KEPT = 120;
const LEAST_SHOWN = 2;
const READING_MS = 350; // for each word; lines are kept on show until there has been time to read them
const PAGE_MS = 4500;

let lines = []; // each with its number, and when it may go
let said = 0;
let speaking = false;

export function drawCaptions(page, announce) {
  if (page.said < said || (page.said === said && page.captions.at(-1) !== lines.at(-1)?.text)) {
    [lines, said] = [[], 0]; // the host has been restarted
  }
  if (page.said > said) take(page, announce);
  speaking = page.voiced !== null;
  const shown = lines.filter((line) => line.shown && line.number <= (page.voiced ?? said));
  const box = byId("captions");
  const grew = box.lastChild?.textContent !== `${shown.at(-1)?.text} `;
  const build = ({ text }) => make("p", { className: /[.!?:”]$/.test(text) ? "" : "unstopped" }, `${text} `);
  const identify = ({ number, text }) => `${number} ${text}`;
  drawList(box, shown, build, identify);
  drawList(byId("history"), lines.filter((line) => !line.shown).reverse(), build, identify);
  box.classList.toggle("speaking", speaking);
  if (grew) turnTo(speaking ? box.scrollHeight : box.children[shown.length - page.fresh]?.offsetTop ?? 0);
  byId("earlier").hidden = lines.every((line) => line.shown);
}

function take(page, announce) {
  const now = performance.now();
  const fresh = page.captions.slice(-(page.said - said));
  const onShow = lines.length ? fresh.length : Math.max(LEAST_SHOWN, page.fresh);
  const unread = ({ number, until }) => until > now || number >= (page.voiced ?? Infinity);
  lines.forEach((line, place) => (line.shown &&= unread(line) || lines.length - place + fresh.length <= LEAST_SHOWN));
  const until = now + READING_MS * fresh.slice(-onShow).join(" ").split(" ").length;
  const first = page.said - fresh.length + 1;
  lines.push(...fresh.map((text, place) => ({ text, number: first + place, until, shown: fresh.length - place <= onShow })));
  [lines, said] = [lines.slice(-KEPT), page.said];
  // Off unless asked for: most who use a screen reader have just heard the host say it.
  setText(byId("spoken-captions"), announce ? fresh.slice(-onShow).join(" ") : "");
}

let pager = 0;

// A television has room for a few lines, so a longer announcement goes round, a boxful at a time.
function turnTo(top) {
  const box = byId("captions");
  clearTimeout(pager);
  if (box.scrollHeight <= box.clientHeight) return;
  box.scrollTop = top;
  pager = setTimeout(() => {
    const atEnd = box.scrollTop + box.clientHeight >= box.scrollHeight - 2;
    turnTo(speaking ? box.scrollHeight : atEnd ? 0 : box.scrollTop + box.clientHeight);
  }, PAGE_MS);
}
