"""The commands that work in the lobby and in every game."""

from collections.abc import Callable, Sequence
from math import prod
from typing import TypeVar, cast

from msgspec.structs import replace

from narrator.core.errors import Refusal
from narrator.core.evening import END_GAME, Evening
from narrator.core.game import Finish, Join, Leave, Reroute, Secrets
from narrator.core.listening import Intent
from narrator.core.match import Match
from narrator.core.modes import Confirming, InLobby, OfferingResume, Over, Playing
from narrator.core.names import LONGEST_NAME, check_newcomer, clean_name, sound_alike, spare_name, whom
from narrator.core.outputs import Hush, Output, Quit, Say
from narrator.core.phrasebook import Phrasebook
from narrator.core.undo import SettingsChanged, TimeChanged
from narrator.core.words import duration, listed

PHRASES = Phrasebook.read("narrator.core", "phrases.toml", "examples.tsv")
COMMON = (
    "score", "time_left", "repeat", "status", "help", "rules", "undo", "pause", "continue", "more_time",
    "less_time", "set_time", "cancel",
    "longer_timers", "timers_off", "timers_on", "faster", "slower", "louder", "quieter", "hush", "add_player",
    "remove_player", "end_game", "quit", "join_info", "low_vision_on", "low_vision_off", "secrets",
)  # fmt: skip

NO_GAME = "No game is going on yet."
MORE_SECONDS = 30
MOST_EXTRA_SECONDS = 1800
LONGEST_TIMERS = 10.0
Step = TypeVar("Step")

_FINISH = Intent("finish")  # "end the game", once it is confirmed
_SEATING = ("add_player", "remove_player", "rename", "swap")


def obey(evening: Evening, intent: Intent, seat: str | None, book: Phrasebook) -> list[Output]:
    """Offers the request to whoever is asking a question, then to the common commands. Raises Refusal."""
    if isinstance(mode := evening.mode, Confirming):
        traits = book.first(intent.name)
        if traits.risk != "harmless" and not traits.anywhere and not book.is_passing(intent):
            evening.enter(mode.interrupted)
        said_again = intent.name == "end_game" and mode.intents == (_FINISH,)
        if intent.name == "yes" or said_again:
            return in_order(mode.intents, lambda each: obey(evening, each, seat, book))
        if intent.name in ("no", "undo", "continue", "cancel"):
            evening.enter(mode.interrupted)
            return [Say("Then on we go.")]
    lasting = any(entry.lasting for entry in book.wordings(intent.name))
    outputs: list[Output] | None
    match evening.activity:
        case InLobby() | OfferingResume() | Over() if lasting or intent.name == "secrets":
            outputs = [Say("Right, for the next game.")]
        case InLobby():
            outputs = _in_lobby(evening, intent)
        case OfferingResume():
            outputs = _at_the_offer(evening, intent)
        case Playing() if evening.paused and intent.name in ("continue", "start_timer"):
            outputs = _continue(evening)
        case Playing():
            outputs = evening.play(Finish()) if intent == _FINISH else evening.ask_game(intent, seat)
        case Over(match):
            outputs = _after_game(evening, match, intent)
    if intent.name == "secrets":
        outputs = _send_secrets(evening, cast(Secrets, intent.text)) or outputs
    elif lasting and outputs is not None:
        evening.wishes = [*(wish for wish in evening.wishes if wish != intent), intent]
    for handler in (_inform, _adjust, _steer):
        if outputs is None:
            outputs = handler(evening, intent, book)
    if outputs is None:
        why = book.first(intent.name).when or ("Not just now." if evening.playing else NO_GAME)
        raise Refusal(f"{why} {evening.prompt().text}")
    return outputs


def in_order(steps: Sequence[Step], do: Callable[[Step], list[Output]]) -> list[Output]:
    """Only the first raises Refusal. A later one is said, since what has been done must still be saved."""
    outputs = do(steps[0])
    for step in steps[1:]:
        try:
            outputs += [output for output in do(step) if output != Hush()]
        except Refusal as refusal:
            outputs.append(Say(str(refusal)))
    return outputs


def _send_secrets(evening: Evening, secrets: Secrets) -> list[Output]:
    if secrets in ("phones", "shared-phone") and not evening.join_info:
        raise Refusal("Phones are switched off, or there is no network.")
    outputs: list[Output] = []
    if evening.match and evening.playing:
        same = secrets == evening.match.standing.secrets
        outputs = [Say("That's how we're playing.")] if same else evening.play(Reroute(secrets))
    evening.secrets = secrets
    return outputs


def _in_lobby(evening: Evening, intent: Intent) -> list[Output] | None:
    outputs = evening.edit_lobby(lambda lobby: lobby.answer(intent))
    return None if outputs is None else outputs + evening.advance()


def _at_the_offer(evening: Evening, intent: Intent) -> list[Output] | None:
    match intent.name:
        case "yes" | "continue":
            return evening.resume()
        case "no" | "new_game":
            evening.between_games()
            return evening.advance()
        case "game" | "variant":
            return _in_lobby(evening, intent)
        case name if name in _SEATING:
            raise Refusal("First, shall we carry on with the saved game? Then we can change the players.")
    return None


def _after_game(evening: Evening, ended: Match, intent: Intent) -> list[Output] | None:
    if intent.name not in ("yes", "again", "no", "new_game", "game", "variant", *_SEATING):
        return None
    lobby = evening.between_games()
    lobby.confirmed = True
    if intent.name in ("yes", "again"):
        lobby.choose(ended.game, ended.variant)
        return evening.advance()
    return _in_lobby(evening, intent) or []


def _inform(evening: Evening, intent: Intent, book: Phrasebook) -> list[Output] | None:
    match = evening.match
    match intent.name:
        case "score":
            return [Say(evening.scores() if match else "We haven't started yet.")]
        case "time_left":
            if match is None or match.countdown is None:
                return [Say("No timer is running." if evening.preferences.timer_scale else "Timers are off.")]
            held = ", on hold" if match.clock.held else ""
            return [Say(f"{duration(match.countdown.remaining)} left{held}.")]
        case "repeat":
            return [Say(line) for line in evening.attention.last_said or [evening.prompt().text]]
        case "status":
            lines = [match.standing.status] if match else []
            lines.append("We're paused." if evening.paused else evening.prompt().text)
            return [Say(line) for line in lines]
        case "help":
            return [Say(line) for line in _help(evening, book)]
        case "rules":
            return [Say(line) for line in _rules(evening)]
        case "join_info":
            return [Say(evening.join_info or "Phones are switched off, or there is no network.")]
        case "cancel":
            return [Say("Okay.")]
        case "hush" | "approve":
            return [Hush()]
    return None


def quoted(evening: Evening, book: Phrasebook, intent: str) -> str:
    """The commonest way to say a command, as help gives it."""
    phrase = next(iter(book.phrases(intent)), "")
    spare = spare_name(evening.players)
    someone = evening.prompt().example or (evening.players[-1] if evening.players else spare)
    names = evening.players[-2:] if "{names}" in phrase and "{name}" not in phrase else (someone,)
    return filled(phrase, Intent(intent, names, (12,), "and then your own words", 60), new=spare)


def filled(phrase: str, intent: Intent, new: str = "") -> str:
    """A phrase with an intent's values in its slots."""
    players, numbers = listed(intent.names), listed([str(number) for number in intent.numbers])
    first = intent.names[0] if intent.names else "them"
    return phrase.format(
        player=first, name=first, players=players, names=players, number=numbers, numbers=numbers,
        duration=duration(intent.duration or 0), choice=intent.choice, text=intent.text,
        new=new or listed(intent.text.split(", ")),
    ).strip()  # fmt: skip


def confirm(evening: Evening, intents: tuple[Intent, ...], book: Phrasebook) -> list[Output]:
    """Asks whether this is what was meant."""
    parts = []
    for intent in intents:
        entries = book.wordings(intent.name)
        same = [entry for entry in entries if entry.text and entry.text == intent.text]
        same += [entry for entry in entries if entry.numbers and entry.numbers == intent.numbers]
        phrases = [phrase for entry in same + entries for phrase in (entry.ask, *entry.say) if phrase]
        parts.append(filled(phrases[0], intent) if phrases else intent.name.replace("_", " "))
    question = ", and ".join(parts)
    evening.enter(Confirming(evening.activity, f"{question[:1].upper()}{question[1:]}?", intents))
    return []


def _help(evening: Evening, book: Phrasebook) -> list[str]:
    prompt = evening.prompt()
    needs = {"remove_player": 1, "rename": 1, "swap": 2, "start_over": 1}  # players
    useful = [intent for intent in prompt.commands if len(evening.players) >= needs.get(intent, 0)]
    now = ["continue"] if evening.paused else [*filter(None, (quoted(evening, book, i) for i in useful))][:4]
    always = "score, time left, repeat, where are we, undo, pause, or teach us the rules"
    lines = [f"Say {evening.wake_word}, and then: {'; or '.join(now)}."] if now else []
    lines.append(f"At any time, say {evening.wake_word}, and: {always}.")
    return lines if prompt.quiet else [*lines, prompt.text]


def stock_lines(evening: Evening, book: Phrasebook) -> list[str]:
    fixed = ["On we go.", "No timer is running.", END_GAME, "Louder, like this.", "Quieter, like this."]
    lines = [_paused(evening), *fixed, *_help(evening, book)]
    if match := evening.match:
        lines += [match.standing.status, _rules(evening)[0]]
    return lines


def _paused(evening: Evening) -> str:
    return f"Paused. To go on, say: {evening.wake_word}, continue."


def _rules(evening: Evening) -> list[str]:
    if match := evening.match or evening.unfinished:
        variant = match.standing.variant or match.variant
        return match.game.teach(variant, getattr(match.setup, "rules", None), evening.wake_word)
    lobby = evening.between_games()
    if lobby.game is None:
        raise Refusal(f"Choose a game, and I'll teach it. {lobby.prompt().text}")
    variant = lobby.variant or lobby.game.variants[0]
    return [
        *lobby.game.teach(variant.name, evening.rules(lobby.game), evening.wake_word),
        lobby.prompt().text,
    ]


def _adjust(evening: Evening, intent: Intent, book: Phrasebook) -> list[Output] | None:
    was = evening.preferences
    match intent.name:
        case "faster" | "slower":
            rate = round(min(2.0, max(0.5, was.rate + (0.15 if intent.name == "faster" else -0.15))), 2)
            now, line = replace(was, rate=rate), f"{intent.name.title()}, like this."
        case "louder" | "quieter":
            volume = round(min(1.0, max(0.1, was.volume * (1.4 if intent.name == "louder" else 1 / 1.4))), 2)
            now, line = replace(was, volume=volume), f"{intent.name.title()}, like this."
        case "longer_timers":
            wanted = intent.number if intent.numbers else 2 * max(1.0, was.timer_scale)
            scale = min(LONGEST_TIMERS, max(1.0, wanted))
            now, line = replace(was, timer_scale=scale), f"Timers are {scale:g} times their usual length."
        case "timers_off":
            now, line = replace(was, timer_scale=0.0), "Timers are off. Take all the time you like."
        case "timers_on":
            now, line = replace(was, timer_scale=1.0), "Timers are their usual length."
        case "low_vision_on":
            now, line = replace(was, low_vision=True), "Low vision mode is on. Nothing will depend on sight."
        case "low_vision_off":
            now, line = replace(was, low_vision=False), "Low vision mode is off."
        case "pronounce":
            sounds = dict(was.pronunciations) | {intent.player: intent.text[:LONGEST_NAME]}
            return evening.prefer(replace(was, pronunciations=tuple(sounds.items())))
        case _:
            return None
    if now == was and intent.name in ("faster", "slower", "louder", "quieter"):
        line = f"I can't go any {intent.name}."
    if (now.timer_scale, now.low_vision) != (was.timer_scale, was.low_vision):
        stopped = evening.match.countdown if evening.match and not now.timer_scale else None
        timer = (stopped.timer.key, stopped.remaining) if stopped else ()
        evening.history.append(SettingsChanged(was, *timer))
    return [*evening.prefer(now), Say(line), *evening.advance()]


def _continue(evening: Evening) -> list[Output]:
    evening.pause(False)
    countdown = evening.match.countdown if evening.match else None
    if countdown and not countdown.timer.held:
        return [Say(f"On we go. {duration(countdown.remaining)} left.")]
    return [Say("On we go."), Say(evening.prompt().text)]


def _steer(evening: Evening, intent: Intent, book: Phrasebook) -> list[Output] | None:
    match = evening.match
    match intent.name:
        case "quit" if evening.stays_on:
            evening.pause(True)
            return [Say(f"Goodbye! Say {evening.wake_word} when you want me.")]
        case "quit":
            return [Say("The game is saved. Goodbye!" if evening.playing else "Goodbye!"), Quit()]
        case "continue":
            return _continue(evening)
        case "release_seat":  # only ever the answer to the phones' own question
            evening.released_seats.add(intent.player)
            return []
        case "undo":
            return evening.undo()
        case "pause":
            evening.pause(True)
            return [Hush(), Say(_paused(evening))]
    if match is None or match.over:
        return None
    match intent.name:
        case "more_time" | "less_time" | "set_time":
            return _change_time(evening, match, intent)
        case "rename" | "swap":
            raise Refusal("Names and seats can change between games, but not during one.")
        case "add_player":
            return _add_players(evening, [clean_name(name) for name in intent.text.split(",")])
        case "remove_player":
            return in_order(intent.names, lambda name: evening.play(Leave(name)))
        case "end_game" | "new_game" | "again" | "start_over":
            evening.attention.resting = False
            buttons = ("End the game", "Keep playing")
            evening.enter(
                Confirming(evening.activity, END_GAME, (_FINISH,), buttons, 30.0, "ending", grave=True)
            )
            return []
    return None


def _change_time(evening: Evening, match: Match, intent: Intent) -> list[Output]:
    outputs: list[Output] = []
    if intent.name == "set_time" and match.countdown is None and "start_timer" in evening.prompt().commands:
        outputs = evening.ask_game(Intent("start_timer"), None) or []
    if (countdown := match.countdown) is None:
        return outputs or [Say("No timer is running.")]
    # Without a duration, the numbers are an amount and its unit in seconds.
    seconds = intent.duration or (prod(intent.numbers[:2]) if intent.numbers else MORE_SECONDS)
    if seconds > MOST_EXTRA_SECONDS and intent.name != "less_time":
        seconds = MOST_EXTRA_SECONDS
        outputs.append(Say(f"{duration(seconds)} is the most I can give at once."))
    if intent.name == "less_time" and seconds >= countdown.remaining:
        raise Refusal(f"There's only {duration(countdown.remaining)} left.")
    added = {"more_time": seconds, "less_time": -seconds}.get(intent.name, seconds - countdown.remaining)
    evening.history.append(TimeChanged(countdown.timer.key, added))
    return outputs + evening.set_time(countdown.remaining + added)


def _add_players(evening: Evening, names: list[str]) -> list[Output]:
    assert evening.match
    away = [name for name in evening.match.standing.scores if name not in evening.players]
    names = [whom(name, away) or name for name in names]  # someone coming back keeps their score
    for place, name in enumerate(names):
        others = [*evening.players, *names[:place]]
        if name in evening.players:
            raise Refusal(f"{name} is already playing. To correct me, say undo.")
        check_newcomer(name, others, evening.wake_word)
        if other := sound_alike(name, others):
            raise Refusal(f"{name} sounds just like {other}. Add them under a nickname.")
    return in_order(names, lambda name: evening.play(Join(name)))
