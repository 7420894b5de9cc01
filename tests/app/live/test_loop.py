"""The real command on real sound devices, hearing its own voice. Players' voices are synthetic."""

import shutil
import signal
from contextlib import closing

import numpy as np
import pytest

from assistant.app.cli import main
from assistant.audio.format import RATE_HZ
from tests.pulse import LiveGame, needs_pulse, pulse_room, wait_until
from tests.rooms import spoken

pytestmark = [needs_pulse, pytest.mark.skipif(not shutil.which("flite"), reason="needs flite")]


@pytest.fixture
def room(monkeypatch):
    with pulse_room(monkeypatch) as room:
        yield room


@pytest.fixture
def game(room):
    with closing(LiveGame(room)) as game:
        game.expect("Ana opens")
        yield game


def say(room, text, voice):
    hiss = np.random.default_rng(0).normal(0, 3e-4, 3 * RATE_HZ).astype(np.float32)
    sound = spoken(text, voice) / 4
    hiss[RATE_HZ // 2 :][: len(sound)] += sound
    room.play(hiss[: len(sound) + RATE_HZ])


def test_a_spoken_game_is_recorded_and_our_own_voice_is_not(room, game):
    game.process.stdin.close()  # which must not end it
    room.let_the_referee_finish()
    for call, caller, answer, defender, read_back in [
        ("bravo four", "slt", "that's a hit", "rms", "B4, hit"),
        ("charlie two", "rms", "that's a miss", "slt", "C2, miss"),
        ("bravo five", "slt", "you sank my patrol boat", "rms", "patrol boat"),
    ]:
        say(room, call, caller)
        say(room, answer, defender)
        game.expect(read_back)
        room.let_the_referee_finish()
    assert game.stop() == [("Ana", "B4", "hit"), ("Ben", "C2", "miss"), ("Ana", "B5", "sunk")]
    assert not [event for event in game.events if event.get("kind") in ("repeat", "question")]


def test_play_outlasts_a_dead_and_a_frozen_sound_server(room, game):
    room.stop()
    game.expect("lost the microphone")
    game.expect("cannot be heard")
    game.type("B4", "hit")
    game.expect("B4, hit")
    room.start()
    game.expect("speaker is back")

    room.server.send_signal(signal.SIGSTOP)
    game.expect("cannot be heard")
    room.server.send_signal(signal.SIGCONT)
    game.expect("speaker is back")
    wait_until(lambda: game.count("hear you again") >= game.count("lost the microphone"))
    room.let_the_referee_finish(2.5)  # with its echo's delay unknown again, it stays deaf longer

    say(room, "charlie two", "rms")
    say(room, "that's a miss", "slt")
    game.expect("C2, miss")
    assert game.stop(signal.SIGTERM) == [("Ana", "B4", "hit"), ("Ben", "C2", "miss")]


def test_a_muted_microphone_is_noticed_and_so_is_its_return(room):
    room.run("pactl", "set-source-mute", "microphone", "1")
    with closing(LiveGame(room)) as game:
        game.expect("microphone is silent")
        room.run("pactl", "set-source-mute", "microphone", "0")
        game.expect("hear you again", lambda: say(room, "hello there, can you hear me", "slt"))


def test_an_unknown_microphone_is_refused_with_the_choices(room, capsys):
    assert main(["play", "--players", "Ana,Ben", "--first", "Ana", "--device", "banana"]) == 2
    message = capsys.readouterr().err
    assert "no microphone 'banana'" in message
    assert "0: default" in message


def test_the_doctor_passes_a_sound_room_and_names_each_fault(room, capsys, monkeypatch, tmp_path):
    assert main(["doctor", "--device", "DEF"]) == 0
    assert "is cancelled" in capsys.readouterr().out
    room.stop()
    monkeypatch.setenv("BATTLESHOTS_CACHE", str(tmp_path))
    assert main(["doctor"]) == 1
    faults = [line.split()[1] for line in capsys.readouterr().out.splitlines() if "FIX" in line]
    assert faults == ["model", "speaker", "microphone"]
