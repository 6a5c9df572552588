"""Emoji in a line. A reader names one that stands for a word, and passes over one that decorates."""

import re
from itertools import groupby

from narrator.core.words import plain, word_set

_MAY_HOLD_ONE = re.compile("[\u20e3\u2122-\u2bff\u3030-\u3299\U0001f000-\U0001faff]")
_MOOD = re.compile(r"\b(?:face|hearts?|sparkles|hands?|thumbs|popper|laughing|hundred|mark|fire)\b")
_NEEDS_A_WORD = word_set("a an the of are is am be to with for like love my your and or on in")
_LOVERS = word_set("i you we they all")


def say_pictures(line: str) -> str:
    if not _MAY_HOLD_ONE.search(line):
        return line
    import emoji  # its table takes memory

    tokens = emoji.analyze(line, non_emoji=True, join_emoji=False)
    runs = [list(run) for _, run in groupby(tokens, lambda token: isinstance(token.value, str))]
    texts = ["".join(token.chars for token in run) if isinstance(run[0].value, str) else "" for run in runs]
    said = ""
    for run, text, after in zip(runs, texts, [*texts[1:], ""], strict=True):
        pictures = (re.sub("[\U0001f3fb-\U0001f3ff]", "", token.chars) for token in run)  # less skin tones
        said += text or _words(
            [plain(emoji.demojize(each).replace("_", " ")) for each in pictures], said, after
        )
    return re.sub(r" +(?=[,.!?]|['\u2019]s\b)", "", said)


def _words(names: list[str], before: str, after: str) -> str:
    last = before.split()[-1] if before.strip() else ""
    if plain(last) in _LOVERS and "heart" in names[0].split():
        return " love "
    stems = {word[:4] for word in plain(f"{before} {after}").split()[-30:] if len(word) > 2}
    next_word = after.split()[0] if after.strip() else ""
    alone = not re.search(r"\w", before + after) or (last.endswith(":") and not next_word[:1].isalnum())
    needed = alone or (last.lower() in _NEEDS_A_WORD and not next_word.istitle())
    beside_a_name = (last.istitle() and last not in ("I", "You")) or next_word.istitle()
    if not needed:
        if beside_a_name or last.endswith((".", "!", "?")):
            return " "
        names = [name for name in names if not _MOOD.search(name) and not _repeats(name, stems)]
    return f" {', '.join(dict.fromkeys(names))} "


def _repeats(name: str, stems: set[str]) -> bool:
    """As the honeybee does in "You are bees"."""
    return any(stem.removesuffix("s") in name for stem in stems - {"the", "you", "are", "and", "all"})
