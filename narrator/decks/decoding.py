"""The text of a deck file, checked against the limits."""

import re
from itertools import islice

from narrator.core.errors import NarratorError
from narrator.decks.sheet import MOST_LINES, Remarks, Unreadable, quoted
from narrator.encoding import to_text, toml_text

_LINE_END = re.compile("\r\r\n|\r\n|[\r\x85\u2028\u2029\f\v]")
_BINARY = re.compile("[\x00-\x06\x0e-\x19]")
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)  # around text that was pasted from a chat
_FILLED_LINE = re.compile(r'[^\s,;"].*')
_NON_ASCII_WORD = re.compile(r"\w{0,20}[^\x00-\x7f]\S*")


def decode(raw: bytes, remarks: Remarks, toml: bool = False) -> str:
    """The text, with "\\n" for every kind of line end."""
    try:
        text, encoding = (toml_text(raw), "utf-8") if toml else to_text(raw)
    except NarratorError as error:
        raise Unreadable(str(error)) from None
    text = _LINE_END.sub("\n", text.rstrip("\x00\x1a")).replace("\ufeff", "")
    if found := _BINARY.search(text):
        raise Unreadable(f"line {_line_of(found)} is not text; save the deck as plain text, CSV or xlsx")
    if next(islice(_FILLED_LINE.finditer(text), MOST_LINES, None), None):
        raise Unreadable(f"it is longer than the limit of {MOST_LINES:,} lines")
    if not encoding.lower().startswith("utf") and (found := _NON_ASCII_WORD.search(text)):
        remarks.doubts.append(
            f"its encoding is guessed to be {encoding}, which gives {quoted(found.group())} on line "
            f"{_line_of(found)}; if that is wrong, save the file as UTF-8"
        )
    return _FENCE.sub("", text)


def _line_of(found: re.Match[str]) -> int:
    return found.string.count("\n", 0, found.start()) + 1
