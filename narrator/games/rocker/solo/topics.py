"""What a question is about, so that a written answer can be found to fit it."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

import msgspec
import numpy as np
from numpy.typing import NDArray

from narrator.core.meaning import Embed
from narrator.core.words import plain

_RELATED = 0.5  # MiniLM's cosine; any two questions put to "you" reach about 0.4


@dataclass(frozen=True)
class Topic:
    words: str  # a pattern that shows a question to be about it
    questions: tuple[str, ...]  # the host suggests the first; all are compared by meaning
    shrugs: tuple[str, ...]  # replies that give nothing away, for when no answer is on this topic
    turn: str = ""  # how the Patient changes the subject to it


@cache
def topics() -> dict[str, Topic]:
    text = (files(__package__) / "topics.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text), dict[str, Topic])


def named_topics(question: str) -> list[str]:
    """Those whose words are in the question, that with the longest match first."""
    said = plain(question)
    found = {name: re.search(rf"\b(?:{topic.words})s?\b", said) for name, topic in topics().items()}
    lengths = {name: len(match[0]) for name, match in found.items() if match}
    return sorted(lengths, key=lambda name: -lengths[name])


@dataclass(frozen=True)
class TopicFinder:
    embed: Embed | None = None

    def __call__(self, question: str) -> list[str]:
        """By its words, or failing that by its meaning. Empty if it is about none of them."""
        if (named := named_topics(question)) or self.embed is None:
            return named
        names, vectors = self._examples
        likeness = vectors @ self.embed([question])[0]
        return [names[int(likeness.argmax())]] if likeness.max() >= _RELATED else []

    @cached_property
    def _examples(self) -> tuple[list[str], NDArray[np.float32]]:
        assert self.embed
        pairs = [(name, question) for name, topic in topics().items() for question in topic.questions]
        return [name for name, _ in pairs], self.embed([question for _, question in pairs])
