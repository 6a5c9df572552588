"""Players, names, cards, numbers and durations for the sentences' placeholders."""

import random
import re
from collections.abc import Sequence
from pathlib import Path

from narrator.core import words
from narrator.core.words import NUMBER_WORDS
from narrator.games import all_games
from narrator.understanding.model_input import Tag

FIRST_NAMES = Path(__file__).with_name("first-names.txt").read_text("utf-8").split()

_TITLES = (
    "Grandma|Grandpa|Uncle|Auntie|Aunt|Nana|Nanna|Granny|Grandad|Papa|Cousin|Big|Little|Baby|Captain|"
    "Coach|Old|Great-Aunt|Great-Uncle|Great Aunt|Great Grandpa|Wee|Young|Tall|Aunty|Tia|Tio|Chacha"
)
_FORMAL = "Mr|Mr.|Mrs|Mrs.|Ms|Miss|Dr|Dr.|Doctor|Professor|Father|Sister|Reverend"
_SURNAMES = "Patel|Smith|Okafor|Jones|Garcia|Chen|O'Brien|Khan|Kowalski|Murphy|Rao|Tanaka|Brown|Singh|McKay"
_FAMILY = "Mum|Dad|Mom|Mummy|Daddy|Granny|Grandpa|Grandma|Nana|Gran|Grandad|Pops|Dadi|Nani|Abuela|Oma|Papa"
_ODD_NAMES = (
    "So|Oh|Hi|An|Do|He|Ha|Yu|Man|Sun|Song|Bear|Tiger|Junior|Bunny|Chief|Blue|Red|Ace|Happy|Lucky|Precious"
)
_SYLLABLES = "ka|shi|mo|ra|ni|ta|lee|vawn|zu|bo|an|ee|fa|sha|nee|ol|ja|win|dra|ki|yo|esh|ma|tu|gwe"
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_DURATIONS = (
    "a minute|a minute and a half|half a minute|1/2 a minute|# and a half minutes|# minutes and a half|"
    "1.5 minutes|2.5 minutes|# point five minutes|a couple of minutes|an hour|half an hour|"
    "a quarter of an hour|one minute|three quarters of a minute|# minutes|# minutes|# minutes|# mins|"
    "% seconds|% seconds|% seconds|% secs|2:30|1:45|# minutes and % seconds|# minutes %|one minute %|"
    "a minute %|a full minute|# whole minutes|a half minute|a hundred seconds|"
    "a hundred and twenty seconds|a few minutes|%|1 1/2 minutes|a min|one thirty|two fifteen"
)
_EVENINGS = (
    "# minutes|# minutes|# minutes|# mins|half an hour|an hour|an hour and a half|a quarter of an hour"
)
_RANGES = {"set_points": (0, 12), "play_to": (2, 15), "play_rounds": (1, 12), "set_age": (4, 17)}
_MORE = (
    "# more minutes|% more seconds|one more minute|an extra minute|% extra seconds|another # minutes|"
    "# minutes more|a couple more minutes"
)
_REPEATS = {"same": (("p", "top"), -1), "first": (("p", "top"), 0), "notagain": (("x", "but"), -1)}
_SLIPS = {"p": "{x}", "new": "{notnew}", "n": "{notn}", "d": "{notd}", "it": "{notit}"}
_SORRY = "sorry,|I mean|no,|no wait,|no sorry,|sorry, I mean|or rather|no, make that|actually|oops,|er, no,"
_TAGS: dict[str, Tag] = {
    "p": "player", "top": "top_player", "but": "left_out", "new": "new_name",
    "said": "pronunciation", "nth": "value", "n": "value", "d": "value", "dmore": "value", "it": "value",
}  # fmt: skip


class Fillers:
    """One imagined table at a time."""

    def __init__(self, rng: random.Random, ordinary: Sequence[str]) -> None:
        self._random, self._ordinary = rng, ordinary
        self._decks = {
            kind.name: [card.text for card in game.own_cards(kind.name)]
            for game in all_games()
            for kind in game.decks
        }
        self.new_table("", "")

    def new_table(self, topic: str, label: str) -> None:
        rng = self._random
        self._topic, self._label = topic, label
        self.players = list(dict.fromkeys(self._name(plain=rng.random() < 0.9) for _ in range(7)))
        self._unused = list(self.players)
        # The Psychiatrist is the first to be named in "is out" and "is back".
        about_them = label in ("out", "ready", "accept", "reject", "give_up")
        self.in_question = self.players[0 if rng.random() < (0.9 if about_them else 0.1) else -1]
        deck = {"choosing": "quirks", "arguing": "nouns", "deciding": "nouns", "open_hand": "nouns"}.get(
            topic
        )
        self._cards = rng.sample(self._decks[deck or "nouns"], 2 if deck == "quirks" else 4)
        self.options = tuple(("", card) for card in self._cards) if deck else ()

    def fill(self, written: str) -> list[tuple[str, Tag]]:
        if joined := re.fullmatch(r"(.+?)<(.+?)>(.+)", written):
            return [*self.fill(joined[1]), (joined[2], "joiner"), *self.fill(joined[3])]
        parts = re.split(r"\{(\w+)\}", re.sub(r"\{(\w+)\}", self._with_slip, written))
        spans: list[tuple[str, Tag]] = []
        named: list[tuple[str, tuple[str, Tag]]] = []
        for place, part in enumerate(parts):
            if place % 2 and part in _REPEATS:
                slots, which = _REPEATS[part]
                spans.append([span for slot, span in named if slot in slots][which])
            elif place % 2:
                spans.append((self._value(part), _TAGS.get(part, "other")))
                named.append((part, spans[-1]))
            elif part:
                spans.append((part, "other"))
        return spans

    def _with_slip(self, slot: re.Match[str]) -> str:
        """Now and then the wrong value comes out first."""
        wrong = _SLIPS.get(slot[1])
        if wrong is None or self._random.random() > 0.04:
            return slot[0]
        return f"{wrong}, {self._one_of(_SORRY)} {slot[0]}"

    def gibberish(self) -> str:
        rng = self._random
        return " ".join(
            rng.choice((self._made_up(""), *rng.sample(self._ordinary, 3))) for _ in range(rng.randint(3, 6))
        )

    def _value(self, slot: str) -> str:
        rng = self._random
        match slot:
            case "p" | "top" | "but" | "x":
                return self._unused.pop(0) if self._unused else rng.choice(self.players)
            case "new" | "notnew":
                seated = self._unused and self._topic in ("names", "check") and rng.random() < 0.08
                return self._unused.pop() if seated else self._name(plain=rng.random() < 0.6)
            case "nth":
                return self._one_of("first|second|third|fourth|fifth")
            case "said":
                return self._made_up(rng.choice(("-", "-", " ", "")))
            case "n" | "notn":
                usual = (1, 400 if self._label == "card" else 9 if rng.random() < 0.2 else 5)
                return self._number(rng.randint(*_RANGES.get(self._label, usual)))
            case "d" | "notd" if self._label == "time_limit":
                return self._one_of(_EVENINGS).replace("#", self._number(5 * rng.randint(1, 18)))
            case "d" | "notd" | "dmore":
                pattern = self._one_of(_MORE if slot == "dmore" else _DURATIONS)
                seconds = self._number(5 * rng.randint(2, 18))
                return pattern.replace("#", self._number(rng.randint(2, 10))).replace("%", seconds)
        return self._from_card(slot == "it")

    def _from_card(self, meant: bool) -> str:
        """Now and then it is not the card's own word, as when people put it another way."""
        rng, card = self._random, self._cards[0 if meant else 1]
        if rng.random() < 0.12:
            card = rng.choice(self._decks["quirks" if self._topic == "choosing" else "nouns"])
        said = card.split()
        said = said[1:] if said[1:] and words.plain(said[0]) in words.DETERMINERS else said
        return " ".join(said[-rng.choice((1, 1, 2) if self._topic == "choosing" else (1, 2, 9)) :]).lower()

    def _name(self, plain: bool) -> str:
        rng, name, other = self._random, *self._random.sample(FIRST_NAMES, 2)
        if plain:
            return name
        letters = rng.sample("ABCDEJKMPRT", 2)
        return rng.choice((
            *[f"{self._one_of(_TITLES)} {name}"] * 3, f"{self._one_of(_FORMAL)} {self._one_of(_SURNAMES)}",
            f"{name}-{other}", f"{self._made_up('-').capitalize()}", f"{name} {letters[0]}", "".join(letters),
            ".".join(letters) + ".", self._one_of(_FAMILY), self._one_of(_ODD_NAMES),
            f"{name} {self._one_of(_SURNAMES)}",
            f"{name} {self._one_of('Aunty|Uncle')}", *[self._made_up("").title()] * 3,
            f"{self._one_of('Mary|Anne|Billy|John|Sarah')} {other}",
            f"{name} {self._one_of('Junior|Aunty|Auntie|Uncle|ji|Senior|Didi|Bhai')}",
        ))  # fmt: skip

    def _made_up(self, between: str) -> str:
        count = 2 if between else self._random.choice((2, 3, 4))
        return between.join(self._one_of(_SYLLABLES) for _ in range(count))

    def _number(self, value: int) -> str:
        if self._random.random() < 0.4:
            return str(value)
        hundreds, rest = divmod(value, 100)
        small = NUMBER_WORDS[rest] if rest < 20 else f"{_TENS[rest // 10 - 2]}-{NUMBER_WORDS[rest % 10]}"
        small = small.removesuffix("-zero").replace("-", self._random.choice("- "))
        if not hundreds:
            return small
        if self._random.random() < 0.1:
            return " ".join(NUMBER_WORDS[int(digit)] for digit in str(value))
        between = self._one_of(" hundred and | hundred | " if rest > 9 else " hundred and | oh ")
        return NUMBER_WORDS[hundreds] + (between + small if rest else " hundred")

    def _one_of(self, choices: str) -> str:
        return self._random.choice(choices.split("|"))
