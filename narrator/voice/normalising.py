"""Written forms to the words that a person would say, since the voices read "$20" as "dollar twenty".

NeMo's grammars (kitten-text-processing) do amounts, dates, times and measures. They are slow and large, so
they get only the spans that need them, and are not loaded for the host's own lines or for names.
"""

import re
import unicodedata
from functools import lru_cache

from narrator.core.words import word_set
from narrator.voice.pictures import say_pictures

_UNITS = (
    "[kcm]m|[km]g|ml|oz|lbs?|ft|mph|km/h|[KMGT]B|°[CF]?|[ap]\\.?m\\.?|[AP]M|thousand|million|billion|trillion"
)
# A month that may be a player needs more than a bare number to make a date: "Jan 3" is a score.
_MONTH = (
    r"(?:(?:January|Feb|February|March|July|Sept?|September|Oct|October|Nov|November|Dec|December)\.?"
    r"|(?:Jan|Mar|Apr|April|May|June?|Jul|Aug|August)"
    r"(?:(?<=\b\w{3})(?<!May)\.|(?= \d\d?(?:st|nd|rd|th|, \d{4}))))"
)
_FIGURE = re.compile(
    rf"(?<![\w$£€¥])(?<!\d[.,:/])(?:{_MONTH} )?[$£€¥]?\d{{1,15}}(?:[.,:/]\d{{1,4}}){{0,4}}"
    rf"(?: ?(?:{_UNITS})|[sKmMB]|bn|st|nd|rd|th)?(?!\w|[.,:/]\d)"
)
_READ_WELL = re.compile(r"(?!1\d{3}$|20\d\d$)\d+(?:st|nd|rd|th)?")  # whole numbers, except years
_A_THING_FOLLOWS = re.compile(r" (?!(?:and|or|a|an|for|in|to)\b)[a-z]")

_TITLES = {
    "Mr": "Mister", "Mrs": "Missus", "Ms": "Miz", "Dr": "Doctor", "Prof": "Professor", "Capt": "Captain",
    "Sgt": "Sergeant", "Lt": "Lieutenant", "Col": "Colonel", "Gen": "General", "Rev": "Reverend",
    "St": "Saint", "Mt": "Mount",
}  # fmt: skip
_ENDINGS = {
    "Jr": "Junior", "Jnr": "Junior", "Sr": "Senior", "Snr": "Senior", "St": "Street", "Rd": "Road",
    "Blvd": "Boulevard", "Ltd": "Limited", "Inc": "Inc", "Bros": "Brothers", "etc": "et cetera",
}  # fmt: skip
_REWRITES = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"(?<=\d) ?[*\u00d7] ?(?=\d)|(?<=\d) x (?=\d)", " times "),
        (r"(?<![^\W_])_{2,}(?![^\W_])(?!(?<=__)\w)", " blank "),
        (r"(?<=[^\W_])_(?=[^\W_])", " "),
        (r"[*_`]+|~(?!\d)", ""),  # emphasis
        (r"~", "about "),
        (r"(?:^\W*?|(?<=[.,!?] ))(?:…|\.(?: ?\.){2,})|(?:…|\.(?: ?\.){2,})(?=[.,!?])", ""),
        (r" ?(?:…|\.(?: ?\.){2,})(?=\W*$| [A-Z])", "."),
        (r"(?<=\w)\.\.(?!\.)", "."),  # a name that ends in a full stop, at the end of a sentence
        (r" ?(?:…|\.(?: ?\.)+|—|--| [-\u2013] ) ?", ", "),
        (r"\b(\d+)\.(\d+)\.(\d+)\.(\d+)\b", r"\1 dot \2 dot \3 dot \4"),
        (r"(?<![\d-])(?!\d{3}-\d{4})(\d{1,4})[-\u2013](?=[$£€]?\d{1,4}(?![\d-]))", r"\1 to "),
        (r"(?<!\S)[-\u2212](?=\d)", "minus "),
        (r"\b(\d+(?:\.\d\d)?) ?([$£€])(?!\d)", r"\2\1"),
        (r"\b(?:US|[ACS]|NZ)(?=\$\d)", ""),
        (r"(?<=\d)¢", " cents"),
        (r"(?<=\d)k\b", "K"),
        (r"(?:#|\bNo\. ?(?=\d+\b(?! [a-z]{3,}s\b)))(?=\d)", "number "),
        (r"\b(24|9|50)/(7|11|50)\b(?!/)", r"\1 \2"),
        (r"['\u2018\u2019](?=\d0s\b)|(?:(?<=\b\d0)|(?<=\b\d{3}0))['\u2019](?=s\b)", ""),
        (r"\b(\d\d)10s\b", r"\1 tens"),
        (r"\b(\d)['\u2019] ?(\d\d?)[\"\u201d]", r"\1 foot \2"),
        (r"(?i)\bvs\b\.?", "versus"),
        (r"\be\.g\.", "for example"),
        (r"\bi\.e\.", "that is"),
        (r"\bw/o\b", "without"),
        (r"\bw/(?= )", "with"),
    )
]
_TITLE = re.compile(rf"\b({'|'.join(_TITLES)})(?:\.|(?<!Col)(?<!Gen)(?<!Rev)) (?=[A-Z])")
_ENDING = re.compile(rf"\b({'|'.join(_ENDINGS)})\b(?:\.(?! [A-Z]|$))?")

_NUMERALS = {
    tens + ones: 10 * ten + one
    for ten, tens in enumerate(["", "X", "XX", "XXX", "XL", "L", "LX"])
    for one, ones in enumerate(["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"])
}
_NUMERAL = re.compile(r"\b(?!(?:XL|XXX|L)\b)[IVXL]{1,7}\b(?![-&.]\w|['\u2019][^s])")
_RULERS = word_set(
    "king queen pope emperor tsar czar pharaoh prince alexander alfonso benedict boniface carlos catherine "
    "charles christian clement cleopatra constantine darius david edward elizabeth felipe ferdinand francis "
    "frederick george gregory gustav harald harold henri henry innocent isabella ivan james john leo leopold "
    "louis ludwig mary mehmed napoleon nicholas otto paul peter philip pius rameses ramesses ramses richard "
    "robert thutmose urban vlad wilhelm william"
)
_COUNTED = word_set("war part chapter episode act scene book volume phase stage level class type bowl rocky")
_AFTER_THE_FIRST = re.compile(r"$|[^\w ]| (?:and|or|of|in|is|was|at|on|with|to|for)\b")  # else it is "me"


@lru_cache(maxsize=512)
def spoken(line: str) -> str:
    line = say_pictures("".join(map(_plain_letter, line)))
    for pattern, words in _REWRITES:
        line = pattern.sub(words, line)
    line = _NUMERAL.sub(_numeral, line)
    line = _TITLE.sub(lambda title: f"{_TITLES[title[1]]} ", line)
    line = _ENDING.sub(lambda ending: _ENDINGS[ending[1]], line)
    return " ".join(_FIGURE.sub(_figure, line).split())


def _plain_letter(character: str) -> str:
    """Such as the bold and script letters that people put in their names."""
    fancy = not character.isascii() and unicodedata.category(character) in ("Lu", "Ll", "Nl")
    return unicodedata.normalize("NFKC", character) if fancy else character


def _numeral(found: re.Match[str]) -> str:
    numeral, number = found[0], _NUMERALS.get(found[0])
    before = found.string[: found.start()].split()[-2:]
    names = [word.lower() for word in before if word.istitle()]
    last = before[-1] if before else ""
    if not number or (
        numeral == "I" and not _AFTER_THE_FIRST.match(found.string, found.end()) and last != "War"
    ):
        return numeral
    if last.lower() in _COUNTED and (numeral != "I" or last.istitle()):
        return str(number)
    if last.istitle() and last.isalpha() and _RULERS.intersection(names if len(numeral) > 1 else names[-1:]):
        ending = "th" if 10 < number < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
        return f"the {number}{ending}"
    if len(numeral) == 1:
        return numeral
    return "I-V" if numeral == "IV" and last.lower() in ("an", "the", "your", "my") else str(number)


def _figure(found: re.Match[str]) -> str:
    if _READ_WELL.fullmatch(found[0]) and not found.string.startswith(("'s", "\u2019s"), found.end()):
        return found[0]
    from kitten_text_processing import normalize_text

    words = str(normalize_text(found[0]))
    article = re.search(r"(?i)\ban? $", found.string[: found.start()])
    if article and not found[0].endswith("0s") and _A_THING_FOLLOWS.match(found.string, found.end()):
        return words.removesuffix("s").replace("feet", "foot")  # "a twenty dollar bill"
    return words
