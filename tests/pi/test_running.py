"""The installed appliance: what it says when it fails, and the narrator-pi command."""

import signal
import subprocess
import time
from pathlib import Path

from pypdf import PdfReader

from tests.sound.pulse import wait_for

HEADPHONES = "card 0: Headphones [bcm2835 Headphones], device 0: bcm2835 Headphones [bcm2835 Headphones]"
USB = f"{HEADPHONES}\ncard 3: Device [UACDemoV1.0], device 0: USB Audio [USB Audio]"


def service(pi, **more):
    return {"RUNTIME_DIRECTORY": pi.state, "NARRATOR_REST_SECONDS": "0", "NARRATOR_HOME": pi.data, **more}


def start(pi, cards=USB, **more):
    return pi.run(pi.program / "serve", **service(pi, FAKE_CARDS=cards, **more))


def spoken(pi):
    said = pi.state / "spoken"
    return said.read_text().splitlines() if said.exists() else []


def test_a_mistake_in_the_settings_is_spoken_once(real):
    (real.data / "config.toml").write_text("[voice]\nvolum = 1\n")
    for _ in range(2):
        done = start(real)
        assert done.returncode == 2 and "voice.volum" in done.stderr
    [line] = spoken(real)
    assert line.startswith(
        "plughw:3 Narrator can't start. There is a mistake in my settings: unknown setting"
    )
    assert "Did you mean volume" in line


def test_a_failure_waits_for_a_speaker_and_stays_text(installed):
    installed.fake(installed.state / "narrator", "echo 'narrator: -w $(touch ran) * &' >&2; exit 2")
    for cards in ("", HEADPHONES, HEADPHONES, USB, USB):
        start(installed, cards)
    line = "Narrator can't start. -w $(touch ran) * &"
    assert spoken(installed) == [f"default {line}", f"plughw:3 {line}"]


def test_crashes_are_spoken_twice_at_most_until_it_has_run_well(installed):
    installed.fake(installed.state / "narrator", "kill -9 $$")
    assert [start(installed).returncode for _ in range(4)] == [137] * 4
    first, second = spoken(installed)
    assert "starting again" in first and "keeps stopping" in second
    start(installed, NARRATOR_HEALTHY_SECONDS="0")
    assert spoken(installed)[2:] == [first]


def test_stopping_the_service_lets_the_host_finish_and_says_nothing(installed):
    host = """trap 'sleep 0.1; touch "$STATE/saved"; exit' TERM; touch "$STATE/up"
        for _ in {1..600}; do sleep 0.05; done"""
    installed.fake(installed.state / "narrator", host)
    environment = installed.environment(**service(installed, FAKE_CARDS=USB))
    with subprocess.Popen([installed.program / "serve"], env=environment) as serving:
        while not (installed.state / "up").exists() and serving.poll() is None:
            time.sleep(0.02)
        serving.terminate()
    assert serving.returncode == 0 and (installed.state / "saved").exists()
    assert "narrator --appliance" in installed.calls() and not spoken(installed)


def test_a_host_that_the_watchdog_gives_up_on_is_killed_and_that_is_said(installed):
    host = """trap '' TERM ABRT; echo $$ >"$STATE/up"; for _ in {1..600}; do sleep 0.05; done"""
    installed.fake(installed.state / "narrator", host)
    environment = installed.environment(**service(installed, FAKE_CARDS=USB))
    with subprocess.Popen([installed.program / "serve"], env=environment) as serving:
        up = installed.state / "up"
        pid = wait_for(lambda: up.exists() and up.read_text().strip(), "the host")
        serving.send_signal(signal.SIGABRT)
    assert serving.returncode > 0 and "starting again" in spoken(installed)[0]
    assert not Path("/proc", pid).exists()
    assert {"WatchdogSec=60", "NotifyAccess=all"} <= set(installed.unit.read_text().splitlines())


def test_doctor_borrows_the_microphone_and_gives_it_back(installed):
    installed.fake(installed.state / "narrator", "exit 1")
    assert installed.tend("doctor", "--listen").returncode == 1
    assert [call for call in installed.calls() if not call.startswith("runuser")][-3:] == [
        "systemctl stop narrator",
        "[narrator-service] narrator doctor --listen",
        "systemctl start narrator",
    ]
    installed.tend("doctor", FAKE_SERVICE="inactive")
    assert not installed.calls("systemctl start")


def test_decks_are_checked_added_and_removed(real):
    (real.state / "ana/our quirks.txt").write_text("You are all teapots\n")
    (real.state / "ana/list.txt").write_text("Purple\nYou are late\nWhy so?\n")
    assert real.tend("add-deck", "our quirks.txt").returncode == 0
    assert "unclear" in real.tend("add-deck", "list.txt").stderr
    assert "no file" in real.tend("add-deck", "absent.txt").stderr
    assert real.tend("decks").stdout == "our quirks.txt\n"
    assert real.tend("remove-deck", "../config.toml").returncode == 2
    assert real.tend("remove-deck", "our quirks.txt").returncode == 0
    assert "no decks" in real.tend("decks").stdout and not list(real.data.glob("work.*"))


def test_only_good_settings_are_saved(real):
    editor, settings = real.state / "editor", real.data / "config.toml"
    before = settings.read_text()
    real.fake(editor, """echo 'loud = true' >"$1" """)
    assert "unknown setting loud" in real.tend("settings", EDITOR=editor).stderr
    assert settings.read_text() == before and not real.calls("systemctl")
    real.fake(editor, """echo 'voice.volume = 1' >"$1" """)
    assert real.tend("settings", EDITOR=editor).returncode == 0
    assert settings.read_text() == "voice.volume = 1\n" and real.calls("systemctl restart")


def test_the_real_join_card_has_the_hotspot_on_it(real):
    assert real.install("--hotspot", "--country", "GB").returncode == 0
    text = PdfReader(real.state / "ana/narrator-join-card.pdf").pages[0].extract_text()
    assert (real.root / "etc/narrator/hotspot-password").read_text().strip() in text
    assert "10.42.0.1:8765" in text
