// Shows whichever screen the host sends, and looks after focus and announcements.

import { byId, setText, showNotice } from "./dom.js";
import { keepFocus, noteFocus } from "./focus.js";
import { GamePage } from "./game.js";
import { Joining } from "./joining.js";
import { Line } from "./line.js";
import { recall, remember, whenAnotherTabChanges } from "./memory.js";
import { whenMomentsChange } from "./moments.js";
import { drawPanel, panelDepth, whenPanelsChange } from "./panels.js";
import { setLooks } from "./players.js";
import { drawQuestion } from "./question.js";
import { rest } from "./taps.js";
import { fitScreen } from "./television.js";

const table = location.pathname.toLowerCase().startsWith("/table");
const line = new Line({ table, onScreen: show, onLost });
const game = new GamePage(line, table);
const joining = new Joining(line);
let last = {};
let place = "";

function show(screen) {
  const [before, focus] = [last, noteFocus()];
  last = { ...screen, page: screen.page && { ...screen.page, secret: null } };
  setLooks(screen.looks);
  if (screen.page) game.draw(screen);
  else game.leave();
  if (screen.show === "names") joining.draw(screen);
  if (screen.show === "code") remember("code", "");
  drawQuestion(screen.question, line);
  setText(byId("connection"), "");
  document.title = [screen.page?.phase, screen.page?.game ?? "Join Narrator"].filter(Boolean).join(" – ");

  const news = summary(screen) !== summary(before);
  const movedOn = screen.page?.phase !== before.page?.phase;
  // A panel left open would hide a vote, but someone typing there is not interrupted.
  const { arrived, heading } = arrange(focus, movedOn && !document.activeElement.matches("#panel input"));
  if (movedOn) scrollTo(0, 0);
  if (!table && (movedOn || targets(screen) !== targets(before))) rest();

  // A screen reader says the heading when it gets the focus, so that is not announced as well.
  if (news) setText(byId("status"), heading === byId("prompt") && !screen.page.headline ? "" : summary(screen));
  if (news && asksSomething(screen.page) && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);

  const answered = screen.ack !== before.ack || screen.notice !== before.notice || screen.show === "code";
  if (answered) showNotice(screen.notice ?? "");
  else if (arrived || news) showNotice("");
  joining.notice(screen);
}

// Shows the open panel, or else the host's screen.
function arrange(focus, panelsOutdated = false) {
  const inPanel = drawPanel(last, panelsOutdated);
  const section = inPanel ? "panel" : last.page ? "stage" : last.show;
  const arrived = place !== (place = `${section} ${panelDepth()}`);
  for (const each of document.querySelectorAll(".screen")) each.hidden = each.id !== section;
  document.body.dataset.section = section;
  byId("menu-button").hidden = !inPanel && !last.page?.more.length;
  setText(byId("menu-button"), inPanel ? "Back" : "More");
  if (inPanel) game.card.enter("covered");
  if (arrived) scrollTo(0, 0);
  if (table) fitScreen();
  return { arrived, heading: !table && keepFocus(focus, byId(section), arrived) };
}

const summary = ({ page }) => (page ? [page.headline, page.prompt].filter(Boolean).join(" ") : "");

// When this changes, a finger that was already on its way may be about to hit something else.
const targets = ({ page, question, players }) =>
  JSON.stringify([page?.controls.map(({ key }) => key), question?.number, players]);

const asksSomething = (page) => page && (page.secret?.controls.length || page.controls.some((each) => each.primary));

function onLost() {
  if (byId("secret").contains(document.activeElement)) byId("prompt").focus();
  game.lose();
  setText(byId("connection"), "Reconnecting… If this lasts, check that you are on the host's Wi-Fi.");
}

function start() {
  const code = location.hash.slice(1);
  if (/^\d{6}$/.test(code)) remember("code", code);
  history.replaceState(null, "", location.pathname);
  if (recall("code") || recall("token")) line.connect();
  else show({ show: "code" });
}

document.documentElement.classList.toggle("table", table);
// On a television the round's facts go along the top, which leaves the stage to the cards.
if (table) byId("me").after(byId("now"));
whenPanelsChange(() => {
  showNotice("");
  arrange(noteFocus());
});
addEventListener("hashchange", start);
if (table) {
  addEventListener("resize", fitScreen);
  whenMomentsChange(fitScreen);
} else whenAnotherTabChanges("token", () => line.connect());
start();
