// The end of a game: the three best scores on their steps, and the highlights.

import { longestWord } from "./cards.js";
import { byId, drawList, make } from "./dom.js";
import { colour, isPlayer, nameTag } from "./players.js";
import { ranked } from "./scores.js";
import { symbol } from "./symbols.js";

const MOST_ON_A_STEP = 4;
const CONFETTI = 28;

export function drawPodium({ winners, scores, scene }) {
  const over = winners !== null;
  const best = over && winners.length ? ranked(scores) : [];
  const levels = [...new Set(best.map(([, points]) => points))].filter((points) => points > 0).slice(0, 3);
  const steps = levels.map((points) => [points, best.filter((row) => row[1] === points).map(([name]) => name)]);
  drawList(byId("podium"), steps, step);
  drawList(byId("highlights"), over ? scene.highlights : [], ([title, text]) =>
    make("div", {}, make("dt", {}, title), make("dd", {}, isPlayer(text) ? nameTag(text) : text)),
  );
  drawList(byId("confetti"), [...Array(steps.length ? CONFETTI : 0).keys()], (place) => {
    const piece = make("i", { className: `colour-${place % 10}` });
    piece.style.setProperty("--place", place);
    piece.style.setProperty("--delay", `${(place * 0.37) % 2.6}s`);
    return piece;
  });
}

function step([points, names], place) {
  const named = names.slice(0, names.length > MOST_ON_A_STEP ? MOST_ON_A_STEP - 1 : undefined);
  const others = names.length - named.length;
  const people = make("div", { className: `people of-${named.length}` }, ...named.map((name) => nameTag(name)));
  if (others) people.append(make("span", { className: "others" }, `and ${others} more`));
  const block = make("div", { className: `block ${names.length > 1 ? "" : colour(names[0])}` });
  block.append(place ? "" : symbol("cup"), make("strong", {}, String(points)), points === 1 ? " point" : " points");
  const item = make("li", { className: `step-${place + 1}` }, people, block);
  item.style.setProperty("--people", named.length);
  item.style.setProperty("--longest", longestWord(named.join(" ")));
  return item;
}
