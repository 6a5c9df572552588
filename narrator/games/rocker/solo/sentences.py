"""The shape of a player's free words: whether they guess or ask, and what kind of answer they want."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from narrator.core.words import plain, word_set
from narrator.games.rocker import box
from narrator.games.rocker.solo.cases import Sort, all_cases
from narrator.games.rocker.solo.state import Form
from narrator.games.rocker.solo.topics import named_topics

_LONGEST_BARE_GUESS = 4  # words, as in "a pirate, maybe"
_PREAMBLE = re.compile(
    r"^((um|uh|er|hmm|oh|ah|ok|okay|so|well|right|hey|hi|hello|and|but|then|wait|maybe|perhaps|patient|"
    r"i know|i think|i guess|i reckon|i bet|ive got it|got it|tell me|please|ha|haha|lol)( |$))+"
)
_YOU_ARE = (
    r"(are you|youre|you are|your|is it|its|am i|are we|could you be|you must be|you might be|hes|shes)"
)
_FEELING = r"(afraid|scared|frightened|terrified) of|(obsessed|in love) with"
_CLAIM = re.compile(
    rf"{_YOU_ARE}( all)? (an?|the|some|in|inside|at|on|being|playing|pretending|{_FEELING}) "
    r"|(do )?you (all )?(think|believe) (that )?(youre|you|im|i am|my) |(do )?you (have to|must|always) "
    r"|(does |do )?(every|each|all your|your) (answer|sentence)|is (the|your) quirk"
)
_QUESTION = re.compile(
    r"(what|where|who|how|why|when|which)(s|re)?\b|"
    r"(do|did|does|are|were|is|was|have|has|had|can|could|would|will|should|if|dont|any) |"
    r"(describe|about|favou?rite) "
)
_CONFERRING = (
    r"what do you (think|reckon)$|you (think|reckon) (hes|shes|he|she|it|its|we|i should)\b"
    r"|you (want|wanna|going) (a hint|a clue|to (ask|guess|give))|are you sure"
)
_FORMS: dict[Form, str] = {
    "how many": r"how (many|much|often|long)\b",
    "who": r"whos?\b",
    "where": r"wheres?\b",
    "when": r"(when|what time)\b",
    "why": r"(why|how come)\b",
    "yes or no": r"(do|did|does|are|were|is|was|have|has|can|could|would|will|dont)\b(?!.* or )",
}
# Questions as in twenty questions, which deserve the truth, with the sorts for which it is yes.
_SORT_QUESTIONS: dict[str, tuple[Sort, ...]] = {
    r"(an?|some \w+ of) animal": ("animal",),
    r"(a )?(real )?(person|human|human being|job|profession)": ("person",),
    r"(an? )?(thing|object)": ("thing",),
    r"(a )?(magical|imaginary|fictional|mythical|made up)( creature| character)?": ("creature",),
    r"(alive|a living thing)": ("animal", "person"),
    r"(in )?(a place|somewhere( \w+)?)": ("place",),
    r"(afraid|scared|frightened)( of (some|any)thing)?|a (fear|phobia)|something (youre|you are) \w+ of": (
        "fear",
    ),
    r"obsessed( with (some|any)thing)?|an obsession": ("obsession",),
    r"(something )?(about|to do with) me": ("you",),
    r"a (word )?rule|(about )?(how|the way) you (talk|speak)": ("rule",),
}
_SMALL_WORDS = word_set(
    "a an the of in on at to with for and you your are is am i me my think have every answer must mention "
    "afraid obsessed psychiatrist"
)


@dataclass(frozen=True)
class Sentence:
    text: str

    @property
    def said(self) -> str:
        """Plain words, without the hesitation before them."""
        return _PREAMBLE.sub("", plain(self.text))

    @property
    def main_clause(self) -> "Sentence":
        """From the last clause that starts a question or a guess: "that's easy, are you a cat?"."""
        rests = (Sentence(self.text[stop.end() :]) for stop in re.finditer(r"[.,!?;] +", self.text))
        openers = [rest for rest in rests if rest.starts_as_a_question or _CLAIM.match(rest.said)]
        # Shorter ones are tags, as in "you're a cat, are you?".
        return next((rest for rest in reversed(openers) if len(rest.said.split()) > 2), self)

    @property
    def starts_as_a_question(self) -> bool:
        return bool(_QUESTION.match(self.said))

    @property
    def is_question(self) -> bool:
        return self.starts_as_a_question or self.text.endswith("?")

    @property
    def is_open(self) -> bool:
        """Whether it cannot be answered by yes or no, and so is no guess."""
        return bool(
            re.match(r"(what|where|who|how|why|when|which)(s|re)?\b(?! about)|describe|about", self.said)
        )

    @property
    def is_brief(self) -> bool:
        return 0 < len(self.said.split()) <= _LONGEST_BARE_GUESS and not self.starts_as_a_question

    @property
    def is_bare(self) -> bool:
        """Whether it only names something, and does not say who is it or how they feel about it."""
        return self.is_brief and not re.search(rf"\b({_FEELING}|i|im|am|me|not|no)\b", self.said)

    @property
    def has_article(self) -> bool:
        return self.said.startswith(("a ", "an "))

    @property
    def says_you(self) -> bool:
        return bool(re.search(r"\b(you|your|youre|youve|youd|youll|yourself)\b", self.said))

    @property
    def says_me(self) -> bool:
        return bool(re.search(r"\b(i|im|we|my|our)\b", self.said))

    @property
    def is_guess(self) -> bool:
        """True of "are you a vet?" and "pirates!", but not of "are you a morning person?"."""
        said = self.said
        if named_topics(said) and not any(case.is_named_in(said) for case in all_cases()):
            return bool(_CLAIM.match(said)) and _names_a_card(said)
        short = self.is_brief or bool(
            re.fullmatch(rf"({_YOU_ARE}|youve|you (have|love|keep))( \w+){{1,6}}", said)
        )
        return bool(_CLAIM.match(said)) or (short and _names_a_card(said))

    def is_between(self, players: Sequence[str]) -> bool:
        """Whether players are conferring: "Ben, what did he say?", "do you want a hint?"."""
        names = "|".join(re.escape(plain(name)) for name in players)
        return bool(re.search(rf"^({names})\b|\b({names})$|{_CONFERRING}", self.said))

    @property
    def form(self) -> Form:
        return next((form for form, pattern in _FORMS.items() if re.match(pattern, self.said)), "open")

    @property
    def sorts_asked_about(self) -> tuple[Sort, ...]:
        frame = rf"((do you think )?{_YOU_ARE}|is (the|your) quirk)"
        asked = (
            sorts
            for pattern, sorts in _SORT_QUESTIONS.items()
            if re.fullmatch(rf"{frame} ({pattern})", self.said)
        )
        return next(asked, ())


def stems(text: str) -> frozenset[str]:
    return frozenset(re.sub(r"e?s$|e$", "", word) for word in plain(text).split() if word not in _SMALL_WORDS)


@cache
def _subjects() -> frozenset[frozenset[str]]:
    quirks = map(box.quirk_of, box.own_quirks())
    subjects = [quirk.subject for quirk in quirks if quirk.kind not in ("word rule", "behaviour")]
    subjects += [key for case in all_cases() for key in case.keys]
    return frozenset(filter(None, map(stems, subjects)))


def _names_a_card(said: str) -> bool:
    found = stems(said)
    return any(subject <= found for subject in _subjects())
