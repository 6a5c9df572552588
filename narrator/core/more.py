"""More: every command that is not the one thing to do now, in a few groups, and only while it applies."""

from dataclasses import replace

from narrator.core import abilities
from narrator.core.evening import Evening
from narrator.core.game import View
from narrator.core.listening import Intent
from narrator.core.page import Control, Group


def buttons(**labels: str) -> tuple[Control, ...]:
    return tuple(Control(label, Intent(intent.rstrip("_"))) for intent, label in labels.items())


# By intent: how a common control is presented, wherever it was made.
_CONFIRMED = {
    "undo": "This takes it back for everyone.",
    "remove_player": "They leave the game. If they come back, so does their score.",
    "start_over": "Everyone will have to join again.",
    "quit": "The host stops for everyone.",
    "secrets": "Cards that are out may be dealt again.",
}
_MENUS = {
    "Rename a player": ("rename",),
    "Timers": ("more_time", "longer_timers", "timers_off", "timers_on"),
    "Help": ("rules", "help", "join_info"),
    "Voice": ("faster", "slower", "louder", "quieter"),
    "Where the cards go": ("secrets",),
}
_MENU_OF = {intent: menu for menu, intents in _MENUS.items() for intent in intents}
_ROUTES = {
    "phones": "Each player's phone",
    "shared-phone": "One shared phone",
    "print": "Paper",
    "spoken": "Read aloud",
    "own-cards": "Our own cards",
}


def presented(control: Control) -> Control:
    name = control.intent.name
    return replace(
        control,
        confirm=control.confirm or _CONFIRMED.get(name, ""),
        menu=control.menu or _MENU_OF.get(name, ""),
        repeats=control.repeats or name in _MENUS["Voice"],
    )


def more(evening: Evening, view: View, viewer: str) -> tuple[Group, ...]:
    in_round, in_lobby = (view.more, ()) if evening.match else ((), view.more)
    groups = (
        Group("This round", in_round),
        Group("Players", (*_players(evening), *in_lobby)),
        Group("Ask the host", _questions(evening)),
        Group("Settings", _settings(evening)),
        *abilities.groups(evening),
        Group("This phone", _leaving(evening, viewer)),
        Group("At hand", _at_hand(evening), pinned=True),
    )
    return tuple(
        replace(group, controls=tuple(map(presented, group.controls))) for group in groups if group.controls
    )


def _at_hand(evening: Evening) -> tuple[Control, ...]:
    undo = buttons(undo="Undo") if evening.history else ()
    if not evening.playing:
        return undo
    return undo + (buttons(continue_="Continue") if evening.paused else buttons(pause="Pause"))


def _players(evening: Evening) -> tuple[Control, ...]:
    controls = []
    if evening.match:
        controls.append(Control("Add a player", Intent("add_player"), "text", submit="Add"))
    if (players := evening.players) and not evening.unfinished:
        controls.append(
            Control("Remove a player", Intent("remove_player"), "names", options=players, submit="Remove")
        )
    return tuple(controls)


def _questions(evening: Evening) -> tuple[Control, ...]:
    match = evening.match
    return (
        Control("Type anything you could say", Intent("typed"), "text"),
        *buttons(repeat="Repeat", status="Where are we?"),
        *(buttons(score="Say the score") if match else ()),
        *(buttons(time_left="Say the time left") if match and match.countdown else ()),
        *buttons(rules="Teach the rules", help="What can we say?", join_info="How to join"),
        *buttons(hush="Stop talking"),
    )


def _settings(evening: Evening) -> tuple[Control, ...]:
    match, preferences = evening.match, evening.preferences
    controls = list(buttons(faster="Faster", slower="Slower", louder="Louder", quieter="Quieter"))
    if match and match.countdown:
        controls += buttons(more_time="30 more seconds")
    if evening.playing and preferences.timer_scale:
        controls += buttons(longer_timers="Double the timers", timers_off="Timers off")
    if evening.playing and preferences.timer_scale != 1:
        controls += buttons(timers_on="Normal timers")
    route = match.standing.secrets if match and evening.playing else evening.secrets
    controls += [
        Control(label, Intent("secrets", text=way)) for way, label in _ROUTES.items() if way != route
    ]
    if preferences.low_vision:
        controls += buttons(low_vision_off="Turn low vision mode off")
    else:
        controls += buttons(low_vision_on="Turn low vision mode on")
    return (
        *controls,
        *(buttons(end_game="End the game") if evening.playing else buttons(quit="Stop for tonight")),
    )


def _leaving(evening: Evening, viewer: str) -> tuple[Control, ...]:
    if viewer not in evening.players or evening.unfinished:
        return ()
    lost = "The game goes on without you. If you come back, so does your score."
    return (Control("Leave the game", Intent("remove_player", (viewer,)), confirm=lost),)
