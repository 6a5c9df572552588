"""Cutting a line into the pieces that are rendered and cached, so that the first can be heard soon."""

import re
import textwrap

from narrator.core.names import said_as
from narrator.voice.normalising import spoken

_SHORT_ENOUGH = 40  # characters; rendering time and memory grow with a piece's length
_TOO_SHORT = 10  # a clause shorter than this sounds clipped on its own
_LONGEST = 120

_MARKUP = re.compile(r"[\[\]<>\x00-\x1f\x7f\ud800-\udfff]")  # the engines obey [[phonemes]] and <tags>
_SENTENCE_END = re.compile(r"(?<!\b[A-Z]\.)(?<!\bMx\.)(?<=[.!?]) ")
_CLAUSE_END = re.compile(r"(?<=[,;:]) ")


def pieces(line: str) -> list[str]:
    """A sentence is cut the same way wherever it stands, so lines share their cached pieces."""
    line = spoken(" ".join(_MARKUP.sub(" ", line).split()))
    line = re.sub(r"[^\W\d_]+", lambda word: said_as(word[0]) if word[0][0].isupper() else word[0], line)
    return [
        piece
        for sentence in _SENTENCE_END.split(line)
        for clause in _clauses(sentence)
        for piece in textwrap.wrap(clause, _LONGEST)
        if any(character.isalnum() for character in piece)
    ]


def pause_after(piece: str) -> float:
    """Seconds of silence to add after the piece."""
    return 0.22 if piece.rstrip("\"'\u201d)").endswith((".", "!", "?")) else 0.08


def _clauses(sentence: str) -> list[str]:
    clauses: list[str] = []
    start = 0
    for gap in _CLAUSE_END.finditer(sentence):
        head, tail = gap.start() - start, len(sentence) - gap.end()
        # A short first clause starts playback sooner. Later ones are longer, so lists are not chopped up.
        if (
            head + tail > _SHORT_ENOUGH
            and tail >= _TOO_SHORT
            and head >= (_SHORT_ENOUGH if clauses else _TOO_SHORT)
        ):
            clauses.append(sentence[start : gap.start()])
            start = gap.end()
    return [*clauses, sentence[start:]]
