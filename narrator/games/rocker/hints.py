"""Hints that the Patients have agreed to, each more telling than the last."""

from narrator.core.words import counted, plain, sentence
from narrator.games.rocker.quirk import Kind, Quirk

MOST = 3

_KINDS: dict[Kind | None, str] = {
    "identity": "It's about who, or what, they think they are.",
    "place": "It's about where they think they are.",
    "situation": "It's about something that's happening to them.",
    "fear": "They're afraid of something.",
    "obsession": "They're obsessed with something.",
    "word rule": "There's a rule about the words that they use.",
    "behaviour": "It's in the way that they behave.",
    "psychiatrist": "It's something to do with you.",
}


def hints(quirk: Quirk) -> tuple[str, str, str]:
    """A player's own Quirk may have only its text, so each hint has a stand-in."""
    words = plain(quirk.text).split()
    key = max(plain(quirk.subject).split() or words or ["x"], key=len)
    opening = " ".join(words[: min(words.index(key) if key in words else 0, 4)])
    return (
        _KINDS.get(quirk.kind)
        or (f"It begins: {opening}." if opening else f"It has {counted(len(words), 'word')}."),
        f"The key word has {counted(len(key), 'letter')}, and starts with {key[0].upper()}.",
        f"This is wrong, but warm: {sentence(quirk.near[0])}"
        if quirk.near
        else f"The key word starts: {', '.join(key[: (len(key) + 1) // 2].upper())}.",
    )
