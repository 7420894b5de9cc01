"""The benchmarks' staging and scoring, on a corpus of noise bursts."""

from random import Random

import numpy as np
import pytest
import soundfile

from assistant.audio.format import RATE_HZ
from assistant.game.shots import Shot
from benchmarks.plain_tracker import believe
from benchmarks.staging import speech
from benchmarks.staging.corpus import Corpus
from benchmarks.staging.games import deal
from benchmarks.staging.mixing import Cue, Room, record
from benchmarks.staging.players import REPEAT, AttentivePlayers, Players, pair_for_game
from benchmarks.staging.product import Run
from benchmarks.staging.scoring import count_record, count_replies, lines_in, reply_times_s
from tests.games import answer_to

WORDS = (*"abcde", "one", "two", "three", "four", "five")
ANSWERS = ("hit", "miss", "sunk battleship", "sunk destroyer", "sunk patrol boat", "chatter")
GAME = deal("battleshots", seed=0, number=0)


@pytest.fixture
def corpus(tmp_path):
    """Speakers a and b have two takes of each word, and c has one."""
    noise = np.random.default_rng(0).normal(0, 0.1, RATE_HZ)
    tracks = dict.fromkeys(("voices/a", "voices/b", "voices/c", "noise/room", "noise/music"), noise)
    for name, sound in (tracks | {"rooms/dry": [0.5]}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        soundfile.write(tmp_path / f"{name}.wav", sound, RATE_HZ)
    takes = [("a", 0), ("a", 8000), ("b", 0), ("b", 8000), ("c", 0)]
    real = [f"{who}\t{at}\t{at + 8000}\tword\t{word}" for who, at in takes for word in WORDS]
    synthetic = [f"{who}\t0\t8000\t{means}\t" for who in "ab" for means in ANSWERS]
    for name, rows in {"real": [*real, "a\t0\t16000\tchatter\t"], "synthetic": synthetic}.items():
        (tmp_path / f"voices/{name}.tsv").write_text("\n".join(["header", *rows]))
    return Corpus(tmp_path)


def heard_perfectly(timeline):
    """Each call is given just before its answer."""
    fired = []
    for start_s, cue in timeline:
        if cue.label == REPEAT:
            yield start_s + 0.5, fired[-2].square
        elif isinstance(shot := cue.label, Shot):
            fired.append(shot)
            yield start_s, shot.square
            yield start_s + 0.5, f"{shot.result} {shot.ship or ''}"


@pytest.mark.parametrize(
    ("condition", "below_db"), [("quiet", 35), ("table", 17.7), ("party", 7.8)]
)
def test_noise_lies_as_far_below_the_players_as_is_said(corpus, condition, below_db):
    def level_db(rng):
        audio = record([Cue("", corpus.answer("hit", "a", rng), 1)], corpus, condition, rng).audio
        noise, both = audio[:24_000].var(), audio[24_000:32_000].var()
        return 10 * np.log10((both - noise) / noise)

    assert np.mean([level_db(Random(seed)) for seed in range(30)]) == pytest.approx(below_db, abs=1)


def test_a_perfect_hearer_scores_in_full_and_one_wrong_square_costs_one_shot(corpus):
    room = Room(corpus, "quiet", Random(0), noise_s=1)
    list(room.sounds(Players(corpus, GAME).cues()))
    heard = list(heard_perfectly(room.timeline))

    def counts():
        events = list(believe(heard))
        return count_record(GAME, events) + count_replies(GAME, room.timeline, events)

    full = counts()
    assert full["right"] == full["announced"] == full["shots"] == full["fired"] > 16
    assert full["caught"] == full["repeats"] > 0 == full["false_warnings"]
    heard[-2] = (heard[-2][0], "J9")
    assert full - counts() == {"right": 1, "announced": 1}


def test_players_correct_a_wrong_letter_and_count_its_return(corpus, monkeypatch):
    monkeypatch.setattr(speech, "rendered", lambda *_: corpus.answer("hit", "a", Random(0)))
    events, slips = [], 0
    table = AttentivePlayers(corpus, GAME, events)
    for cue in table.cues():
        if isinstance(shot := cue.label, Shot):
            told = GAME.as_event(shot)
            if shot.side == 0 and shot.square[0] == "B":
                told, slips = told | {"square": f"D{shot.square[1]}"}, slips + 1
            events.append({"event": "say", "kind": "result", "shot": told})
    assert slips > 1
    assert table.counts == {"corrections": slips, "same_slip_again": slips - 1}


def test_no_call_uses_a_take_that_a_soundcheck_reads(corpus):
    read = corpus.set_aside("abcde")
    assert corpus.callers(GAME.rules.board.squares) == ["a", "b"]
    calls = (corpus.call("B4", Random(seed), "a") for seed in range(20))
    assert not any(np.array_equal(call[:8000], read["a"][1]) for call in calls)


def test_seven_games_give_each_of_seven_callers_two_turns():
    callers = [name for number in range(7) for name in pair_for_game("abcdefg", 0, number)]
    assert sorted(callers) == sorted("abcdefg" * 2)


def test_a_reply_is_timed_from_the_last_sound_of_the_answer():
    answer = Cue("", np.pad(np.ones(RATE_HZ), (0, RATE_HZ)), 9, GAME.shots[0])
    events = [{"event": "say", "at": 11.2, "ready_at": 11.3}]
    assert list(reply_times_s([(10, answer), (20, answer)], events)) == pytest.approx(
        [0.3, 2.5], abs=0.001
    )


def test_a_sealed_game_gives_each_side_the_fleet_that_its_answers_come_from():
    game = deal("battleshots", seed=0, number=0, sealed=True)
    said = [line for shot in game.shots for line in (shot.square, answer_to(shot))]
    events = Run().play_text(said, game.arguments)
    counts = count_record(game, events)
    assert (counts["right"], counts["winner_right"]) == (len(GAME.shots), 1)
    assert [line for line in lines_in(events) if line["kind"] == "question"] == []


def test_a_command_that_fails_gives_no_figure():
    with pytest.raises(SystemExit, match="stopped early"):
        Run().play_text(["B4"], ["--rules", "no-such-game"])


def test_a_folder_that_is_no_corpus_is_named(tmp_path):
    with pytest.raises(SystemExit, match="has no voices"):
        Corpus(tmp_path)
