"""What a table may put right or agree on, beyond the rulebook."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from narrator.core.errors import Refusal
from narrator.games.debate import events
from narrator.games.debate.cards import Card
from narrator.games.debate.state import State
from narrator.games.debate.steps import Step, with_public

Value = TypeVar("Value")

_FIRST_DICTATED = 1_000_000  # no printed card has such a number


def set_points(state: State, scores: Mapping[str, int]) -> Step:
    """If the last round's point has gone to someone else, so has the round."""
    public = state.public
    if not scores.keys() <= public.scores.keys():
        raise Refusal("Only players have points.")
    now, results = {**public.scores, **scores}, public.results
    if results:
        last = replace(results[-1], scores=now)
        if last.winner and now[last.winner] < public.scores[last.winner]:
            gainer = next((name for name in scores if now[name] > public.scores[name]), None)
            last = replace(last, winner=gainer, noun="")
        results = (*results[:-1], last)
    return with_public(state, scores=now, results=results), [events.Over()] * (public.phase == "over")


def with_card(state: State, deck: str, text: str) -> State:
    """It goes on top, and as the least used it stays there through a shuffle."""
    cards, public = state.piles, state.public
    card = Card(_FIRST_DICTATED + public.dictated, text, uses=-1)
    state = with_public(state, dictated=public.dictated + 1, questions=public.questions + (deck != "nouns"))
    if deck == "nouns":
        return replace(state, piles=replace(cards, nouns=(card, *cards.nouns)))
    return replace(state, piles=replace(cards, questions=(card, *cards.questions)))


def renamed(state: State, old: str, new: str) -> State:
    if old not in state.public.players or (new != old and new in state.public.scores):
        raise Refusal(f"I can't change {old} to {new}.")

    def one(name: str) -> str:
        return new if name == old else name

    def each(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(one, names))

    def keys(by_name: Mapping[str, Value]) -> dict[str, Value]:
        return {one(name): value for name, value in by_name.items()}

    public, was, cards = state.public, state.public.round, state.piles
    now = replace(
        was, judge=was.judge and one(was.judge), speaker=was.speaker and one(was.speaker),
        debaters=each(was.debaters), waiting=each(was.waiting), spoken=each(was.spoken),
        open_hands=keys(was.open_hands), actions=tuple((one(name), action) for name, action in was.actions),
        answers=tuple(replace(a, player=one(a.player), chooser=one(a.chooser)) for a in was.answers),
    )  # fmt: skip
    results = (replace(r, winner=r.winner and one(r.winner), scores=keys(r.scores)) for r in public.results)
    public = replace(
        public, players=each(public.players), scores=keys(public.scores), led=keys(public.led),
        leader=one(public.leader), round=now, results=tuple(results),
    )  # fmt: skip
    return State(state.setup, public, replace(cards, hands=keys(cards.hands), chosen=keys(cards.chosen)))
