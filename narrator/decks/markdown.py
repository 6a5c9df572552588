"""A Markdown page whose cards are a list, as plain lines that keep their numbers."""

from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from narrator.core.cards import DeckKind
from narrator.decks.headings import header_in, is_question
from narrator.decks.sheet import Remarks, Row, quoted

_LONGEST = 500_000  # characters; the parser is slow, and a list so long is no page of prose
_CHECKBOXES = ("[ ] ", "[x] ", "[X] ")


def listed_lines(text: str, kinds: Sequence[DeckKind], remarks: Remarks) -> str:
    """The headings and list items, without their markup. A page that is not mainly lists stays as it is."""
    text = text.replace("\xa0", " ")  # pasted from a web page, it would end a list
    tokens = MarkdownIt().enable("table").parse(text) if len(text) <= _LONGEST else []
    kept: dict[int, str] = {}
    prose: dict[int, str] = {}
    depth = items = 0
    for index, token in enumerate(tokens):
        if token.type == "table_open":
            return text
        if token.type.startswith("list_item"):
            depth += token.nesting
        if token.type != "inline" or not token.map:
            continue
        lines, start = _plain(token), token.map[0]
        if tokens[index - 1].type == "heading_open":
            kept[start] = f"# {' '.join(lines)}"
            continue
        if tokens[index - 2].type == "list_item_open":
            if is_question(lines[-1]) and not any(map(is_question, lines[:-1])):
                lines = [" ".join(lines)]  # one question, wrapped
            first = lines.pop(0)
            kept[start] = f"{'  ' * (depth - 1)}- {first[4:] if first.startswith(_CHECKBOXES) else first}"
            start, items = start + 1, items + 1
        for number, line in enumerate(lines, start):
            if header_in(Row(number, {0: line}), kinds):
                kept[number] = line
            elif depth:
                kept[number] = f"{'  ' * depth}{line}"
            elif line:
                prose[number] = line
    if items < max(2, len(prose)):
        return text
    for number, line in prose.items():
        told = remarks.doubts if is_question(line) else remarks.skipped
        told.append(f"line {number + 1}, {quoted(line)}, is outside the lists, so it is left out")
    return "\n".join(kept.get(number, "") for number in range(max(kept) + 1))


def _plain(inline: Token) -> list[str]:
    """Tags stay, since a card may have words in angle brackets."""
    parts = (
        "\n" if part.type.endswith("break") else "" if part.type == "image" else part.content
        for part in inline.children or ()
        if not part.content.startswith("<!--")
    )
    return [line.strip() for line in "".join(parts).split("\n")]
