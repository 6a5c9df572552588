// Each player's colour and symbol, wherever their name appears.

import { make } from "./dom.js";
import { playerSymbol, symbol } from "./symbols.js";

export const SHARED_PHONE = "*";

const COLOURS = 10;

let looks = new Map();

export const setLooks = (given = {}) => (looks = new Map(Object.entries(given)));

export const isPlayer = (name) => looks.has(name);

export const colour = (name) => (isPlayer(name) ? `colour-${looks.get(name) % COLOURS}` : "");

export const mark = (name) => symbol(isPlayer(name) ? playerSymbol(looks.get(name)) : "phone");

export const avatar = (name) => make("span", { className: `avatar ${colour(name)}` }, mark(name));

export const nameTag = (name, shown = name) =>
  make("span", { className: "who" }, avatar(name), make("span", { className: "name" }, shown));
