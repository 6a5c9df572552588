// The drawings: a symbol for each player, and the games' emblems. Each is one path in a square of 24.

const PLAYERS = {
  star: "m12 1.5 3.1 6.9 7.4.8-5.5 5 1.5 7.4-6.5-3.8-6.5 3.8L7 14.2l-5.5-5 7.4-.8z",
  moon: "M12.5 2a10 10 0 1 0 9.5 13.2A8.2 8.2 0 0 1 12.5 2z",
  bolt: "M14.5 1 4 13.8h6.3L9 23l11-13.5h-6.5z",
  crown: "m2 6 5.3 4.8L12 3l4.7 7.8L22 6l-2 11H4zm2 12.5h16V21H4z",
  fish: "M1.5 6.5 6.5 10C10 4 18.5 4 23 12c-4.5 8-13 8-16.5 2l-5 3.5L3 12zM17 9.3a1.4 1.4 0 1 0 .01 0z",
  ghost: "M4 10a8 8 0 0 1 16 0v12l-4-3-4 3-4-3-4 3zm5-2.5a1.8 1.8 0 1 0 .01 0zm6 0a1.8 1.8 0 1 0 .01 0z",
  rocket: "M12 1c4 3 5 7 4.5 12l3.5 3.5V21l-4.5-3h-7L4 21v-4.5L7.5 13C7 8 8 4 12 1zm0 6a2 2 0 1 0 .01 0zm-2 12.5h4L12 23.5z",
  cat: "m3 2.5 6 4h6l6-4V13c0 5-4 8.5-9 8.5S3 18 3 13zm5.3 8a1.6 1.6 0 1 0 .01 0zm7.4 0a1.6 1.6 0 1 0 .01 0zM10 15.5l2 2.3 2-2.3z",
  gem: "M6.5 3.5h11L22.5 9h-21zM1.8 10.5h20.4L12 22z",
  note: "m8 4.5 13-3V16a3.7 3.4 0 1 1-2.5-3.2V6.7l-8 1.8V19A3.7 3.4 0 1 1 8 15.8z",
  umbrella: "M1.5 12.5a10.5 10.5 0 0 1 21 0h-9.3V19a3.6 3.6 0 0 1-7.2 0h2.4a1.2 1.2 0 0 0 2.4 0v-6.5z",
  drop: "M12 1.5c4 5.5 7.5 9 7.5 13.5a7.5 7.5 0 0 1-15 0C4.5 10.5 8 7 12 1.5z",
  bell: "M10.3 3.3a1.7 1.7 0 0 1 3.4 0C21 5 17 14 21.5 17v1.5h-19V17C7 14 3 5 10.3 3.3zM9.2 20h5.6a2.8 2.8 0 0 1-5.6 0z",
  boat: "M12.5 1.5 21 15h-8.5zM11 5v10H4zM1.5 16.5h21L18.5 22h-13z",
  key: "M8 2a6 6 0 1 0 2.5 11.4L19 22h3v-4h-2.5v-2.5H17l-3.5-5A6 6 0 0 0 8 2zm-1 3a2 2 0 1 1-.01 0z",
  mushroom: "M1.5 13a10.5 10.5 0 0 1 21 0zM9 14.5h6l1 7.5H8zM8 7a1.7 1.7 0 1 0 .01 0zm7-1a2 2 0 1 0 .01 0z",
  heart: "M12 21.5C6 17 2 13.5 2 8.7A5.4 5.4 0 0 1 12 6a5.4 5.4 0 0 1 10 2.7c0 4.8-4 8.3-10 12.8z",
  cloud: "M6 19.5a5 5 0 0 1-.7-9.95 6.7 6.7 0 0 1 13 .5A4.75 4.75 0 0 1 18 19.5z",
  tree: "m12 1 6 8h-3l6.5 9H14v5h-4v-5H2.5L9 9H6z",
  flower: "M8.3 6.9a3.9 3.9 0 1 1 7.4 0 3.9 3.9 0 1 1 2.3 7 3.9 3.9 0 1 1-6 4.4 3.9 3.9 0 1 1-6-4.4 3.9 3.9 0 1 1 2.3-7zM12 9.3a2.7 2.7 0 1 0 .01 0z",
};

const OTHERS = {
  "rocking-chair":
    "M3.6 1.7 6 1l2.7 10H18V8.8H9.3L8.8 7H20v6.2h-1.5l1.2 5.1 2.3-1.3 1 1.8C16 23 8 23.5 1 19.5l1-1.8 3.5 1.5 1.7-6h-.6zM9.4 13.2l-1.8 6.5c3.4.7 6.8.5 10-.6l-1.3-5.9z",
  gavel:
    "m12.5 1 2 2-5.5 5.5-2-2zm2.7 2.7 4 4-5.5 5.5-4-4zM20 8.5l2 2-5.5 5.5-2-2zM10 10.9l2 2-8 8.1-2-2zM12.5 20.5 14 18.5h7l1.5 2v2h-10z",
  mask: "M3 3q9 3.5 18 0v9c0 6-4.5 10.5-9 10.5S3 18 3 12zm3 7.5h4.5a2.25 2.25 0 0 0-4.5 0zm7.5 0H18a2.25 2.25 0 0 0-4.5 0zM7.5 14a4.5 4.5 0 0 0 9 0z",
  phone: "M8 1.5h8a2.5 2.5 0 0 1 2.5 2.5v16a2.5 2.5 0 0 1-2.5 2.5H8A2.5 2.5 0 0 1 5.5 20V4A2.5 2.5 0 0 1 8 1.5zM7.5 4.5v13h9v-13z",
  right: "m2 13 3-3 4.5 4.5 10-10 3 3-13 13z",
  wrong: "m3 6 3-3 6 6 6-6 3 3-6 6 6 6-3 3-6-6-6 6-3-3 6-6z",
  time: "M4.5 1.5h15V4H18c0 4-1.5 6-4 8 2.5 2 4 4 4 8h1.5v2.5h-15V20H6c0-4 1.5-6 4-8-2.5-2-4-4-4-8H4.5zM8.2 4c0 3 1.3 4.5 3.8 6.5C14.5 8.5 15.8 7 15.8 4z",
  cup: "M6 2h12v2h4.5c0 5-2 7.5-5.5 8-1 1.6-2 2.5-3.5 3v3H17v4H7v-4h3.5v-3C9 14.5 8 13.6 7 12 3.5 11.5 1.5 9 1.5 4H6zM3.7 6c.3 2 1 3 2.5 3.6L6 6zM18 6l-.2 3.6C19.3 9 20 8 20.3 6z",
};

const SVG = "http://www.w3.org/2000/svg";

export const playerSymbol = (look) => Object.keys(PLAYERS)[look];

// An unknown name gets the mask, so that any game has an emblem.
export function symbol(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", true);
  svg.classList.add("symbol");
  path.setAttribute("d", PLAYERS[name] ?? OTHERS[name] ?? OTHERS.mask);
  svg.append(path);
  return svg;
}
