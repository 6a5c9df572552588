// The phone's own voice. It is only ever started by a tap, as iOS requires.

import { showNotice } from "./dom.js";

const INSTEAD = "Uncover the card and use your screen reader instead";

export const canSpeak = "speechSynthesis" in window;

if (canSpeak) speechSynthesis.getVoices(); // some browsers only load their voices once asked

// An online voice would send the card to its maker, and the browser's default may be one.
function localEnglishVoice() {
  const voices = speechSynthesis.getVoices().filter((voice) => voice.localService && /^eng?([-_]|$)/i.test(voice.lang));
  return voices.find((voice) => voice.default) ?? voices[0];
}

// Returns whether there is a voice to do it.
export function speak(lines) {
  hush();
  const voice = localEnglishVoice();
  if (!voice) {
    showNotice(`This phone has no English voice of its own, so nothing was read. ${INSTEAD}, or install one.`);
    return false;
  }
  for (const line of lines) {
    const utterance = Object.assign(new SpeechSynthesisUtterance(line), { voice, lang: voice.lang });
    utterance.onerror = ({ error }) => {
      if (error !== "canceled" && error !== "interrupted") showNotice(`This browser's voice isn't working. ${INSTEAD}.`);
    };
    speechSynthesis.speak(utterance);
  }
  return true;
}

export function hush() {
  if (canSpeak && (speechSynthesis.speaking || speechSynthesis.pending)) speechSynthesis.cancel();
}
