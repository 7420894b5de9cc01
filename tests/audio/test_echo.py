import shutil
import sys

import numpy as np
import pytest

from assistant.audio.echo.alignment import best_alignment, find_lag
from assistant.audio.echo.remover import EchoRemover
from assistant.audio.format import RATE_HZ, silence
from assistant.voice import effects
from tests.rooms import READ_BACKS, Room, cleaned, fidelities_db, leaks_db, spoken, stage

pytestmark = pytest.mark.skipif(
    not (shutil.which("espeak-ng") and shutil.which("flite")), reason="needs espeak-ng and flite"
)


def hiss(count, seed=0):
    return np.random.default_rng(seed).normal(0, 0.001, count).astype(np.float32)


def remover(mode="cancel"):
    return EchoRemover(mode, guard_s=0.3)


@pytest.mark.parametrize(
    "room",
    [
        Room(),
        Room(echo_db=25),
        Room(echo_db=-5),
        Room(lag_s=1.0),
        Room(drift_ppm=100),
        Room(stutters=True),
    ],
    ids=["laptop", "loud", "distant", "late", "drifting", "stuttering"],
)
def test_our_voice_goes_from_the_first_line_on_and_a_player_over_it_stays(room):
    scene = stage(room, [None, spoken("D three", "slt"), None])
    sound = cleaned(scene, canceller := remover())
    assert len(sound) == len(scene.heard)
    assert max(leaks_db(scene, sound)) < 6
    assert min(fidelities_db(scene, sound)) > 10
    assert not canceller.muting
    assert canceller.lag_s == pytest.approx(room.lag_s, abs=0.05)


@pytest.mark.parametrize(
    ("mode", "room"),
    [("cancel", Room(echo_db=25, overdrive=5)), ("mute", Room()), ("mute", Room(lag_s=1.2))],
)
def test_what_is_not_cancelled_is_muted_with_the_rooms_own_noise(mode, room):
    scene = stage(room, [None, None])
    sound = cleaned(scene, muter := remover(mode))
    assert muter.muting
    assert all(abs(leak) < 3 for leak in leaks_db(scene, sound))


@pytest.mark.parametrize("speech", ["", "B four, hit. Ben."], ids=["alone", "under a line"])
def test_effects_are_cancelled_and_cost_neither_a_call_nor_what_was_learnt(speech):
    line = spoken(speech) if speech else silence(0)
    sounds = [effects.under(line, effect) for effect in ("miss", "hit", "mine", "miss", "hit")]
    call = spoken("D three", "slt")
    scene = stage(Room(), [None, None, None, call, call], read_backs=sounds)
    sound = cleaned(scene, canceller := remover())
    assert max(leaks_db(scene, sound)) < 6
    assert min(fidelities_db(scene, sound)) > 10
    assert not canceller.muting


def test_the_far_end_of_the_rooms_ring_is_learnt_from_a_few_lines():
    scene = stage(Room(noise_db=-35), [*[None] * 4, spoken("C three", "slt")])
    assert min(fidelities_db(scene, cleaned(scene, remover()))) > 28


def test_drifting_clocks_let_nothing_through_once_the_far_end_is_learnt():
    scene = stage(Room(drift_ppm=100), [None] * 5)
    assert max(leaks_db(scene, cleaned(scene, remover()))) < 6


def test_moving_the_laptop_lets_nothing_through_and_is_learnt_at_once():
    scene = stage(Room(moves=True), [None, None, None, spoken("D three", "rms")])
    sound = cleaned(scene, remover())
    assert max(leaks_db(scene, sound)) < 3
    assert min(fidelities_db(scene, sound)) > 10


def test_players_who_talk_over_every_line_do_not_spoil_what_was_learnt():
    scene = stage(Room(echo_db=5), [*[spoken("let's try delta three", "rms")] * 5, None])
    sound = cleaned(scene, remover())
    assert min(fidelities_db(scene, sound)) > 10
    assert max(leaks_db(scene, sound)) < 3


def test_a_speaker_turned_up_until_it_distorts_is_not_heard():
    canceller = remover()
    cleaned(stage(Room(), [None]), canceller)
    loud = stage(Room(echo_db=25, overdrive=4), [None, None])
    assert max(leaks_db(loud, cleaned(loud, canceller))) < 3


def test_another_thread_may_ask_whether_it_is_muting_at_any_moment():
    canceller, answers = remover(), set()
    scenes = [stage(Room(), [None]), stage(Room(echo_db=25, overdrive=4), [None])]
    sys.setprofile(lambda *_: answers.add(canceller.muting))
    try:
        for scene in scenes:
            cleaned(scene, canceller)
    finally:
        sys.setprofile(None)
    assert answers == {True, False}


def test_a_speaker_that_turns_late_is_not_heard():
    canceller = remover()
    cleaned(stage(Room(), [None]), canceller)
    late = stage(Room(lag_s=1.3), [None], seed=1)
    assert max(leaks_db(late, cleaned(late, canceller))) < 3


def test_a_line_cut_short_frees_the_microphone_early():
    canceller = remover("mute")
    line, heard = spoken(READ_BACKS[0]), hiss(2 * RATE_HZ)
    heard[1600:9600] += line[:8000]
    canceller.process(hiss(RATE_HZ, seed=1))
    canceller.expect(line)
    canceller.cut_short(line[:8000])
    sound = canceller.process(heard)
    assert np.abs(sound).max() < 0.01
    assert np.array_equal(sound[RATE_HZ:], heard[RATE_HZ:])


def test_with_the_volume_down_only_the_first_line_is_waited_for():
    canceller, line = remover(), spoken(READ_BACKS[0])
    changed = []
    for seed in range(2):
        canceller.expect(line)
        heard = hiss(4 * RATE_HZ, seed)
        changed.append(np.flatnonzero(canceller.process(heard) != heard)[-1] - len(line))
    assert canceller.lag_s is None
    assert changed[0] > 1.5 * RATE_HZ
    assert changed[1] < 0.7 * RATE_HZ


@pytest.mark.parametrize("mode", ["cancel", "mute", "off"])
def test_sound_is_untouched_while_we_are_silent(mode):
    block = hiss(320)
    assert remover(mode).process(block) is block


def test_any_order_of_events_gives_back_every_sample_and_only_numbers():
    rng, canceller = np.random.default_rng(0), remover()
    cleaned(stage(Room(), []), canceller)
    line, fed, sounds = spoken(READ_BACKS[0]), 0, []
    for count in [*rng.integers(0, 6000, 60), 5 * RATE_HZ]:
        if count < 2000:
            canceller.expect(line[: rng.choice([1, 300, 9000, len(line)])])
        if count % 5 == 1:
            canceller.cut_short(line[:1])
        block = rng.choice([0, 1, 300]) * np.resize(line, count)
        sounds.append(canceller.process(block.astype(np.float32)))
        fed += count
    sound = np.concatenate(sounds)
    assert (len(sound), sound.dtype) == (fed, np.float32)
    assert np.isfinite(sound).all()


def test_a_sound_is_found_where_it_is_and_not_where_it_is_not():
    line = spoken(READ_BACKS[0])
    assert best_alignment(line[3000:9000] / 7, line).position == pytest.approx(3000, abs=0.05)
    assert find_lag(line, np.concatenate([silence(777), -line]), RATE_HZ) == 777
    assert find_lag(line, hiss(2 * RATE_HZ), RATE_HZ) is None
