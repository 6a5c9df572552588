"""Finds the wake word in a sentence, and the request that goes with it."""

from collections.abc import Iterator
from dataclasses import dataclass

from narrator.core import words
from narrator.core.names import sound_of
from narrator.core.words import DETERMINERS, OPENERS, Word, word_set

# After these the wake word is talked about. Fewer count at the very end, as in "repeat that narrator".
_MENTIONING = DETERMINERS | word_set("say said saying word called")
_MENTIONING_LAST = word_set("the a an my our your their not word called")


@dataclass(frozen=True)
class Address:
    """The words on either side of the wake word."""

    before: list[Word]
    after: list[Word]
    opens_clause: bool  # as a call does, unlike the wake word in "when narrator pauses"

    @property
    def around(self) -> list[Word]:
        """The words on both sides, unless those before are only a greeting."""
        return self.after if all(word.plain in OPENERS for word in self.before) else self.before + self.after

    @property
    def request(self) -> list[Word]:
        return self.after or self.around


def addresses(text: str, wake_word: str) -> Iterator[Address]:
    """The last first. "The narrator of that book" is no address."""
    said, length, sound = words.split(text), len(words.split(wake_word)), sound_of(wake_word)
    for index in range(len(said) - length, -1, -1):
        before, after = said[:index], said[index + length :]
        if sound_of(words.joined(said[index : index + length])) != sound:
            continue
        after_stop = bool(before) and ends_clause(text, before[-1])
        if after_stop or not before or before[-1].plain not in (_MENTIONING if after else _MENTIONING_LAST):
            yield Address(before, after, after_stop or all(word.plain in OPENERS for word in before))


def ends_clause(text: str, word: Word, marks: str = ".,!?;") -> bool:
    return text[word.end : word.end + 1] in tuple(marks)
