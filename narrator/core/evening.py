"""An evening: which mode it is in, the passage from one to the next, and its undo history."""

import dataclasses
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from narrator.core.attention import Attention
from narrator.core.errors import Refusal
from narrator.core.game import Game, Minor, Move, Order, Prompt, Reroute, Secrets, Table
from narrator.core.listening import Intent
from narrator.core.lobby import Lobby
from narrator.core.match import Match
from narrator.core.modes import Activity, Confirming, InLobby, Mode, OfferingResume, Over, Playing
from narrator.core.names import sound_alike
from narrator.core.outputs import Ended, Output, Renamed, Save, Say, Scored, Seen
from narrator.core.page import SHARED_PHONE
from narrator.core.record import FORMAT, ClockRead, Finished, Header, Preferences, Undone
from narrator.core.stage import Stage
from narrator.core.undo import Change, LobbyChanged, MovePlayed, SettingsChanged, TimeChanged
from narrator.core.words import duration, listed

END_GAME = "End the game now? Yes or no?"


class Evening:
    def __init__(
        self,
        games: Sequence[Game],
        order: Callable[[Game, str, tuple[str, ...], bool], Order],  # given the variant, players and "short"
        rules: Callable[[Game], Any],
        wake_word: str = "Narrator",
        preferences: Preferences | None = None,
        lobby: Lobby | None = None,
        *,
        unfinished: Match | None = None,  # offered before the lobby, or with no lobby resumed at once
        secrets: Secrets | None = None,  # where they go, if the table has said
        phones: frozenset[str] = frozenset(),
        join_info: str = "",  # how to join, in words; empty without phones
        printer: bool = False,
        has_ears: bool = False,
        stays_on: bool = False,  # an appliance dozes instead of quitting
    ) -> None:
        self.games, self.order, self.rules, self.wake_word = games, order, rules, wake_word
        self.phones, self.join_info, self.printer = phones, join_info, printer
        self.printer_off = False
        self.has_ears, self.stays_on = has_ears, stays_on
        self.preferences, self.secrets = preferences or Preferences(), secrets
        self.wishes: list[Intent] = []  # made again in each new game
        self.attention = Attention()
        self.stage = Stage()
        self.released_seats: set[str] = set()  # the table has agreed that another phone may take these
        self.history: list[Change] = []
        self._mode: Mode = (
            OfferingResume(unfinished, lobby) if unfinished else InLobby(lobby or Lobby(games, wake_word))
        )

    @property
    def mode(self) -> Mode:
        return self._mode

    def enter(self, mode: Mode) -> None:
        self._mode = mode
        if self.match:
            self.match.clock.interrupted = self.confirming

    @property
    def activity(self) -> Activity:
        """The mode, or the one that a confirmation has interrupted."""
        return self._mode.interrupted if isinstance(self._mode, Confirming) else self._mode

    @property
    def match(self) -> Match | None:
        return self.activity.match if isinstance(self.activity, Playing | Over) else None

    @property
    def lobby(self) -> Lobby | None:
        return self.activity.lobby if isinstance(self.activity, InLobby | OfferingResume) else None

    @lobby.setter
    def lobby(self, lobby: Lobby) -> None:
        self.enter(OfferingResume(self.unfinished, lobby) if self.unfinished else InLobby(lobby))

    @property
    def unfinished(self) -> Match | None:
        return self.activity.saved if isinstance(self.activity, OfferingResume) else None

    @property
    def playing(self) -> bool:
        return isinstance(self.activity, Playing)

    @property
    def confirming(self) -> bool:
        return isinstance(self._mode, Confirming)

    @property
    def paused(self) -> bool:
        return bool(self.match and self.match.clock.paused)

    def pause(self, paused: bool) -> None:
        """While paused, the clock is held and only the wake word is listened for."""
        self.attention.resting = paused
        if self.match:
            self.match.clock.paused = paused and self.playing

    @property
    def players(self) -> tuple[str, ...]:
        if match := self.match or self.unfinished:
            return match.standing.players
        return tuple(self.between_games().players)

    def table(self, seat: str | None = None, request: str = "") -> Table:
        return Table(
            self.wake_word,
            self.phones - {SHARED_PHONE},
            SHARED_PHONE in self.phones,
            self.printer,
            self.preferences.low_vision,
            self.preferences.timer_scale > 0,
            seat,
            self.has_ears and seat is None,
            self.attention.mentioned,
            self.attention.times_asked[request],
            printer_off=self.printer_off,
        )

    def prompt(self) -> Prompt:
        asked, mode = self._activity_prompt(), self._mode
        if not isinstance(mode, Confirming):
            return asked
        # What was asked before may still be answered: "Ben?" "Cleo."
        return Prompt(
            f"confirm {mode.question}", mode.question, ("yes", "no", *asked.answers), asked.names,
            asked.commands, lapses=True, patience=mode.patience, options=asked.options,
            topic=asked.topic and mode.topic, grave=("yes",) * mode.grave,
        )  # fmt: skip

    def _activity_prompt(self) -> Prompt:
        match self.activity:
            case InLobby(lobby):
                return lobby.prompt()
            case OfferingResume(saved):
                news = f"{listed(saved.standing.players)} have a game of {saved.game.title} unfinished."
                answers = ("yes", "no", "continue", "new_game")
                return Prompt("resume", f"{news} Shall we carry on with it?", answers, topic="resume")
            case Playing(match):
                return match.game.prompt(match.state, self.table())
            case Over():
                offered = ("yes", "no", "again", "new_game", "game", "variant")
                return Prompt("again", "Play again?", offered, topic="again")

    def between_games(self) -> Lobby:
        """Goes to the lobby, with the last game's players if a game has just ended."""
        if not isinstance(self.activity, InLobby):
            players = list(self.players) if self.match else []
            self.enter(InLobby(self.lobby or Lobby(self.games, self.wake_word, players=players)))
            self.history.clear()
        assert self.lobby
        return self.lobby

    def edit_lobby(self, edit: Callable[[Lobby], list[Output] | None]) -> list[Output] | None:
        """Makes a change that undo can take back."""
        lobby = self.between_games()
        before = dataclasses.replace(lobby, players=list(lobby.players))
        outputs = edit(lobby)
        if lobby != before:
            renamed = tuple(each for each in outputs or () if isinstance(each, Renamed) and each.new)
            self.history.append(LobbyChanged(before, renamed))
        return outputs

    def open(self) -> list[Output]:
        if self.lobby is None:
            return self.resume()
        if self.lobby.stage == "ready" and not self.unfinished:
            return self.advance()
        return [Say(f"Hello! I'm your host. When you need me, start with my name: {self.wake_word}.")]

    def advance(self) -> list[Output]:
        """Whatever follows by itself: a game starting, cards being dealt."""
        match self.activity:
            case InLobby(lobby) if lobby.stage == "ready":
                return self._start(lobby)
            case Playing(match) if move := match.game.next_move(match.state, self.table()):
                return self.play(move, minor=True)
        return []

    def _start(self, lobby: Lobby) -> list[Output]:
        assert lobby.game and lobby.variant
        game, players = lobby.game, tuple(lobby.players)
        order = self.order(game, lobby.variant.name, players, bool(lobby.short))
        setup = game.set_up(dataclasses.replace(order, secrets=self.secrets or order.secrets))
        self.enter(Playing(Match(game, setup, self.preferences, lobby.variant.name)))
        self.history.clear()
        outputs: list[Output] = [Save(Header(FORMAT, game.name, setup)), Save(self.preferences)]
        outputs.append(
            Say(f"Let's play {game.title}! To learn it, say: {self.wake_word}, teach us the rules.")
        )
        for place, name in enumerate(players):
            if other := sound_alike(name, players[:place]):
                outputs.append(Say(f"{other} and {name} sound alike, so I may mix them up."))
        for wish in self.wishes:
            with suppress(Refusal):  # this game's deck may not allow it
                outputs += [each for each in self.ask_game(wish, None) or () if isinstance(each, Save)]
        if self.join_info and not self.phones:
            outputs.append(Say(f"For phones, say: {self.wake_word}, how do we join?"))
        return outputs + self.advance()

    def resume(self) -> list[Output]:
        assert self.unfinished
        match, low_vision = self.unfinished, self.preferences.low_vision
        self.enter(Playing(match))
        self.preferences, self.history = match.preferences, [MovePlayed()] * match.undoable_moves
        match.newly_seen()  # these were noted when they first came up
        outputs: list[Output] = [Say(f"Welcome back to {match.game.title}."), Scored(match.standing.scores)]
        if low_vision and not self.preferences.low_vision:
            outputs += self.prefer(replace(self.preferences, low_vision=True))
        outputs += self._rewound(match.state)
        if self.secrets and self.secrets != match.standing.secrets:
            try:
                outputs += self.play(Reroute(self.secrets), minor=True)
            except Refusal as refusal:
                outputs.append(Say(str(refusal)))
        outputs.append(Say(match.standing.status))
        if match.countdown:
            match.clock.paused = True
            left = duration(match.countdown.remaining)
            outputs.append(Say(f"The timer is paused with {left} left. Say: {self.wake_word}, continue."))
        return outputs

    def ask_game(self, intent: Intent, seat: str | None) -> list[Output] | None:
        """None if the game leaves this request to the session."""
        assert self.match
        match = self.match
        reply = match.game.interpret(match.state, intent, self.table(seat, intent.name))
        if reply is None:
            return None
        self.attention.times_asked[intent.name] += 1
        outputs: list[Output] = []
        moment = self._activity_prompt().key, match.countdown
        for item in reply:
            if isinstance(item, Minor):
                outputs += self.play(item.move, minor=True)
            elif isinstance(item, Move):
                outputs += self.play(item)
            else:
                outputs.append(item)
        if (self._activity_prompt().key, match.countdown) != moment:  # play has gone on
            self.pause(False)
        return outputs

    def play(self, move: Move, minor: bool = False) -> list[Output]:
        assert self.match
        match, scores = self.match, self.match.standing.scores
        played, events = match.play(move, minor)
        outputs: list[Output] = [Save(played), *([Save(Finished())] if match.over else [])]
        if not minor:
            self.history.append(MovePlayed())
        if match.over or not minor:
            self.enter(Over(match) if match.over else Playing(match))
        outputs += [Seen(deck, texts) for deck, texts in match.newly_seen().items()]
        if match.standing.scores != scores:
            outputs.append(Scored(match.standing.scores))
        for event in events:
            speech = match.game.narrate(match.state, event, self.table())
            if moments := getattr(match.game, "moments", None):  # a game need not subclass Game
                self.stage.cue(moments(match.state, event), speech)
            outputs += speech
        if match.standing.winners is not None:
            self.pause(False)
            outputs.append(Ended(match.standing.winners, match.standing.scores))
        # Every save goes first, so that nothing is acknowledged before all that follows from it is on disk.
        return sorted(outputs + self.advance(), key=lambda output: not isinstance(output, Save))

    def undo(self) -> list[Output]:
        if not self.history:
            raise Refusal("There's nothing to undo.")
        countdown = self.match.countdown if self.match else None
        match self.history.pop():
            case MovePlayed():
                return self._undo_move()
            case LobbyChanged(before, renamed):
                self.enter(InLobby(before))
                return [Renamed(each.new, each.old) for each in renamed if each.new]
            case TimeChanged(key, seconds) if countdown and countdown.timer.key == key:
                return self.set_time(countdown.remaining - seconds)
            case SettingsChanged(before, key, remaining):
                now = replace(self.preferences, timer_scale=before.timer_scale, low_vision=before.low_vision)
                outputs = [*self.prefer(now), Say("I've changed that back.")]
                countdown = self.match.countdown if self.match else None
                same_timer = countdown and countdown.timer.key == key
                return outputs + (self.set_time(remaining) if same_timer and remaining is not None else [])
        return [Say("That timer has ended. To go back further, say undo again.")]

    def _undo_move(self) -> list[Output]:
        assert self.match
        match, was, scores = self.match, self.match.state, self.match.standing.scores
        move = match.undo()
        self.enter(Playing(match))
        outputs: list[Output] = [Save(Undone()), Say(f"I've taken back {match.game.describe(move)}.")]
        if match.standing.scores != scores:
            outputs += [Scored(match.standing.scores), Say(self.scores())]
        return outputs + self._rewound(was)

    def _rewound(self, was: Any) -> list[Output]:
        assert self.match
        move = self.match.game.rewound(was, self.match.state)
        return self.play(move, minor=True) if move else self.advance()

    def set_time(self, seconds: float) -> list[Output]:
        """At least a second stays, so that only the clock itself ends a timer."""
        assert self.match
        left = round(max(1.0, seconds), 2)
        self.match.clock.set(left)
        return [Save(ClockRead(left)), Say(f"You now have {duration(left)}.")]

    def prefer(self, preferences: Preferences) -> list[Output]:
        self.preferences = preferences
        if self.match is None:
            return []
        self.match.prefer(preferences)
        return [Save(preferences)] if self.playing else []

    def spoken(self, line: str) -> str:
        """The line for the voice, with names spelled as their owners say them."""
        for name, sound in self.preferences.pronunciations:
            line = sound.join(re.split(rf"(?<!\w){re.escape(name)}(?!\w)", line))
        return line

    def scores(self) -> str:
        assert self.match
        standing = self.match.standing
        if standing.hidden:
            return "The scores are hidden until the end."
        ranked = sorted(standing.players, key=lambda name: -standing.scores[name])
        scores = ", ".join(f"{name} {standing.scores[name]}" for name in ranked)
        return f"{scores}. {standing.remark}".strip()
