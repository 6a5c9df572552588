"""Telling a header from a card, and what each of its columns holds."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from narrator.core.cards import DeckKind
from narrator.core.words import plain, word_set
from narrator.decks.sheet import Row

TOP = 12  # a header is looked for in this many rows
_ANY_CARD = word_set("card cards text texts prompt prompts phrase topic item")
# Headings that are also likely cards, so they count only at the top, and beside no other.
_WEAK = word_set("word words term terms items phrases topics name names lemma entry") | {"word list"}
_PADDING = word_set("card cards text name list deck my our the")
_ASIDES = word_set(
    "id no nr num number index note notes comment comments author category type tag tags level date source"
)
_QUESTION = re.compile(
    r"[?\uff1f\u061f]\W*$|^(?:which|what|who|whose)(?:['\u2019]s| is| would| makes| of| one) ", re.IGNORECASE
)


@dataclass(frozen=True)
class Header:
    row: Row
    cards: Mapping[int, str | None]  # the columns of cards, and their kind if the heading says it
    details: Mapping[int, str]
    asides: frozenset[int]  # columns with a known heading that no game uses
    weak: bool = False  # its heading for the cards is one of `_WEAK`

    @property
    def known(self) -> int:
        return len(self.cards) + len(self.details) + len(self.asides)


def is_question(text: str) -> bool:
    return bool(_QUESTION.search(text))


def holds_questions(kind: DeckKind) -> bool:
    return "question" in kind.headings


def label(cell: str) -> str:
    """A heading without case, punctuation or brackets: "Quirk (required):" gives "quirk"."""
    return plain(re.sub(r"(?<=\S) ?\(.*\)", "", cell)) if len(cell) <= 40 else ""


def named_in(name: str, kinds: Sequence[DeckKind]) -> str | None:
    """The one kind that the name of a file, folder or sheet mentions."""
    words = re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())
    found = [kind.name for kind in kinds if {kind.name, kind.name.removesuffix("s")} & set(words)]
    return found[0] if len(found) == 1 else None


def header_in(row: Row, kinds: Sequence[DeckKind], data: Collection[int] = ()) -> Header | None:
    labels = {column: label(cell) for column, cell in row.cells.items()}
    cards: dict[int, str | None] = {}
    for column, words in labels.items():
        bare = " ".join(word for word in words.split() if word not in _PADDING and not word.isdigit())
        if len(labels) == 1 and any(word.isdigit() for word in words.split()):
            continue  # "20 questions" is a card, though "Quirk 1, Quirk 2" is a header
        owners = [kind.name for kind in kinds if bare in (kind.name, *kind.headings)]
        if owners or bare in _ANY_CARD or (not bare and _ANY_CARD & set(words.split())):
            cards[column] = owners[0] if len(owners) == 1 else None
    if any(cards.values()):  # beside "Quirk", a column called "Card" holds numbers
        cards = {column: kind for column, kind in cards.items() if kind}
    elif len({labels[column].split()[0] for column in cards}) > 1:  # such as "Card, Text" or "Topic, Prompt"
        cards = {column: None for column in cards if re.search("text|prompt", labels[column])}
    weak = [] if cards else [column for column, words in labels.items() if words in _WEAK]
    if len(weak) == 1:
        cards = {weak[0]: None}
    wanted = {detail for kind in kinds for detail in kind.details}
    details = {column: words for column, words in labels.items() if words in wanted}
    asides = frozenset(
        column
        for column, words in labels.items()
        if column not in cards and column not in details
        if words in _ASIDES or words in _ANY_CARD or row.cells[column] == "#"
    )
    if len(labels) > 1 and cards.keys() & data:  # `data` is the file's `label_columns`
        return None
    header = Header(row, cards, details, asides, weak=len(weak) == 1)
    return header if cards or 0 < header.known == len(labels) - 1 else None


def label_columns(rows: Sequence[Row], kinds: Sequence[DeckKind]) -> set[int]:
    """Columns in which a heading is a value, as "Noun" is in "Accordion,Noun" and "Volcano,Noun"."""
    beside: dict[tuple[int, str], set[tuple[str, ...]]] = defaultdict(set)
    for row in rows[: 5 * TOP]:
        if len(row.cells) > 1 and (header := header_in(row, kinds)) and header.known == 1:
            for column in header.cards:
                beside[column, row.cells[column]].add(tuple(row.cells.values()))
    return {column for (column, _), different in beside.items() if len(different) > 1}


def first_header(rows: Sequence[Row], kinds: Sequence[DeckKind]) -> Header | None:
    """The best header near the top. A title such as "Quirks" loses to a fuller header below it."""
    best, labels = None, label_columns(rows, kinds)
    for index, row in enumerate(rows[:TOP]):
        header = header_in(row, kinds, labels)
        if header is None or (header.weak and index and len(row.cells) == 1):
            continue
        if (header.weak or not header.cards) and any(len(above.cells) > 1 for above in rows[:index]):
            continue
        if best is None or (len(best.row.cells) <= 2 and _outranks(header, best)):
            best = header
    return best


def _outranks(later: Header, earlier: Header) -> bool:
    if later.known != earlier.known:
        return later.known > earlier.known
    same_kind = any(later.cards.values()) and list(later.cards.values()) == list(earlier.cards.values())
    return same_kind and list(later.row.cells.values()) != list(earlier.row.cells.values())
