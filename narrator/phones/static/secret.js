// The covered card. Its words are in the document only while it is shown, and never while it is only heard.

import { buildCard, cardBack } from "./cards.js";
import { buildControl, drawControls } from "./controls.js";
import { byId, capital, drawList, make, setText } from "./dom.js";
import { canSpeak, hush, speak } from "./earphones.js";

const SOUND_CHECK = "This is a sound check. If only you can hear it, press the same button again.";

// Without asides such as "(2 picked this)", which are no reason to interrupt a listener.
const gist = (secret) =>
  JSON.stringify([secret?.lines, secret?.controls.map(({ key, label }) => [key, label.replace(/ \(.*\)$/, "")])]);

export class SecretCard {
  constructor(press) {
    // The mode is covered, shown, checking (the earphones) or heard.
    Object.assign(this, { press, secret: null, occasion: "", mode: "covered", checked: false, picked: null });
    byId("reveal").onclick = () => this.enter(this.isOpen() ? "covered" : "shown");
    byId("listen").onclick = () => this.listen();
    document.addEventListener("visibilitychange", () => {
      this.checked = false; // earphones may be pulled out while the phone is put away
      this.enter("covered");
    });
  }

  // A new `occasion` covers the card: it may be another card, or in other hands.
  update(secret, occasion = "", lowVision = false, shared = false) {
    const changed = gist(secret) !== gist(this.secret);
    const fresh = !secret || occasion !== this.occasion;
    Object.assign(this, { secret, occasion, lowVision });
    if (fresh && shared) this.checked = false;
    if (changed || this.confirmed) this.picked = null;
    if (fresh) this.enter("covered");
    else this.draw();
    const again = changed && this.mode === "heard" && (!this.confirmed || secret.controls.length > 0);
    if (again || this.confirmed) speak([...(this.confirmed ? ["Done."] : []), ...(again ? this.script() : [])]);
    this.confirmed = false;
  }

  isOpen() {
    return this.mode === "shown" || this.mode === "heard";
  }

  enter(mode) {
    hush();
    Object.assign(this, { mode, picked: null });
    this.draw();
  }

  // A page cannot tell whether earphones are in, so the first press says nothing secret.
  listen() {
    const checked = this.checked || this.mode === "checking";
    this.enter(checked ? "heard" : "checking");
    if (speak(checked ? this.script() : [SOUND_CHECK])) this.checked = checked;
    else this.enter("covered");
  }

  script() {
    const { name, lines, controls } = this.secret;
    const options = controls.map((control, place) => `Option ${place + 1}: ${control.label}`);
    const how = options.length ? ["Press an option to hear it again, then press Confirm."] : [];
    return [`${capital(name)}.`, ...lines, ...options, ...how];
  }

  draw() {
    const { secret, mode } = this;
    const open = this.isOpen();
    byId("secret").hidden = !secret;
    byId("secret").classList.toggle("open", open);
    byId("secret").classList.toggle("aside", secret?.cards.length > 0); // a hand that there is no call to play
    byId("secret-face").hidden = !open;
    setText(byId("secret-name"), capital(secret?.name ?? ""));
    this.drawButtons();
    const cards = mode !== "shown" ? [] : secret.cards.length ? secret.cards : secret.lines.map((text) => ({ text }));
    drawList(byId("secret-lines"), cards, (card, place) => buildCard(card, make("p"), place));
    byId("secret-lines").classList.toggle("many", cards.length > 2);
    if (mode === "heard") return this.drawOptions();
    const controls = mode === "shown" ? secret.controls : [];
    drawControls(byId("secret-controls"), controls, this.press);
  }

  drawButtons() {
    const [reveal, listen, hint] = ["reveal", "listen", "secret-hint"].map(byId);
    const open = this.isOpen();
    const byEar = canSpeak && (this.lowVision || this.mode === "checking");
    const label = open ? "Cover it" : `Uncover ${this.secret?.name ?? ""}`;
    if (reveal.textContent !== label) reveal.replaceChildren(open ? "" : cardBack(), make("span", {}, label));
    reveal.setAttribute("aria-expanded", open);
    reveal.className = open ? "" : "face-down";
    const wording = { checking: "Only I can hear it: go on", heard: "Read it again" };
    setText(listen, wording[this.mode] ?? "Read it in my earphones");
    listen.className = !open && byEar ? "primary" : "quiet";
    listen.hidden = !canSpeak;
    hint.hidden = this.mode !== "checking";
    setText(hint, hint.hidden ? "" : "That was a sound check. If the room heard it, put your earphones in first.");
  }

  // Numbered stand-ins for the secret's controls, which are safe to look at and for a screen reader to say.
  drawOptions() {
    const { controls } = this.secret;
    const items = controls.map((control, place) => ({ ...control, label: `Option ${place + 1}`, place }));
    if (controls.some((control) => control.kind === "button")) items.push({ confirm: true });
    const parent = byId("secret-controls");
    drawList(parent, items, (item) => this.buildOption(item));
    controls.forEach((control, place) => {
      if (control.kind === "button") parent.children[place].setAttribute("aria-pressed", place === this.picked);
    });
  }

  buildOption(item) {
    if (item.confirm) {
      return make("button", { type: "button", className: "primary", onclick: () => this.confirm() }, "Confirm");
    }
    if (item.kind !== "button") return buildControl(item, this.press);
    const onclick = () => {
      this.picked = item.place;
      speak([this.secret.controls[item.place].label]);
      this.draw();
    };
    const button = make("button", { type: "button", onclick }, item.label);
    button.dataset.repeats = "";
    return button;
  }

  confirm() {
    if (this.picked === null) speak(["Press an option first."]);
    else this.press(this.secret.controls[this.picked], {}, () => (this.confirmed = true));
  }
}
