"""House rules for a round that is stuck: hints for the Psychiatrist, and the Quirk again for a Patient."""

from narrator.core.errors import Refusal
from narrator.games.rocker import hints
from narrator.games.rocker.events import Hinted, Noted, Step
from narrator.games.rocker.rules import quirk_selection
from narrator.games.rocker.state import Reminding, State


def check_hint(state: State) -> None:
    if not state.played:
        raise Refusal("I don't know the Quirk. Patients, give a hint if you like.")
    if state.public.hints >= hints.MOST:
        raise Refusal("That was my last hint. Patients, lay it on thick.")


def hint(state: State) -> Step:
    check_hint(state)
    public = state.public
    quirk = next(quirk for half, quirk in enumerate(state.played) if half not in public.found)
    return state.showing(hints=public.hints + 1), [Hinted(hints.hints(quirk)[public.hints])]


def remind(state: State, how: Reminding) -> Step:
    if state.public.phase != "questions":
        return state.showing(blanked=False), [Noted("phone again")]
    return state.showing(reminding=how), []


def read_again(state: State) -> Step:
    """The word that the Psychiatrist is out holds for this one reading."""
    return state.showing(reminding="read"), quirk_selection.reading(state.showing(out=True))
