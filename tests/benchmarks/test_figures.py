"""Each benchmark prints sane figures for a very small sample."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks import chatter, games, plain_tracker, talk, utterances
from benchmarks.staging import speech
from benchmarks.staging.games import deal
from tests.rooms import spoken

CORPUS = Path(__file__).parents[3] / "shared/corpus"

needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="needs the corpus in ../shared")


@pytest.fixture
def figures(capsys):
    def printed_by(benchmark, *arguments):
        benchmark.main([*map(str, arguments)])
        return list(map(json.loads, capsys.readouterr().out.splitlines()))

    return printed_by


@pytest.fixture
def short_games(monkeypatch):
    """Of three shots, with flite standing in for Kokoro."""

    def opening(*arguments):
        game = deal(*arguments)
        return replace(game, shots=game.shots[:3])

    for benchmark in (games, plain_tracker, talk):
        monkeypatch.setattr(benchmark, "deal", opening)
    monkeypatch.setattr(speech, "render", lambda *_: None)
    monkeypatch.setattr(speech, "rendered", lambda _, text: spoken(text, "slt"))


def test_typed_games_with_no_talk_are_all_right(figures):
    [line] = figures(talk, "--count", 1, "--share", 0)
    assert (line["shots_right"], line["winner_right"], line["interruptions_a_game"]) == (
        100,
        100,
        0,
    )


def test_lines_that_were_never_rendered_need_the_voices(monkeypatch, tmp_path):
    monkeypatch.setenv("BATTLESHOTS_CACHE", str(tmp_path))
    with pytest.raises(SystemExit, match="Give --voices"):
        speech.render([("af_sarah", "B4")], None)


@needs_corpus
@pytest.mark.slow
def test_single_utterances(figures):
    lines = figures(utterances, CORPUS, "calls", "phrases", "--count", 3, "--condition", "quiet")
    assert [(line["measure"], line["right"] > 50) for line in lines] == [
        ("calls", True),
        ("phrases", True),
    ]


@needs_corpus
@pytest.mark.slow
def test_chatter(figures):
    [line] = figures(chatter, CORPUS, "--count", 1, "--condition", "quiet")
    assert line["phantom_shots"] < 2


@needs_corpus
@pytest.mark.slow
@pytest.mark.parametrize(
    ("benchmark", "arguments"),
    [
        (games, [CORPUS, "ignoring", "--sealed"]),
        (games, [CORPUS, "correcting", "--soundcheck", "read"]),
        (plain_tracker, [CORPUS]),
        (talk, ["--spoken", CORPUS, "--share", 0]),
    ],
    ids=["ignoring", "correcting", "plain tracker", "talk"],
)
def test_spoken_games(figures, short_games, benchmark, arguments):
    [line] = figures(benchmark, *arguments, "--count", 1, "--condition", "quiet")
    assert (line["shots"], line["shots_right"] > 50) == (3, True)
    assert 0 < line.get("median_reply_s", 1) < 2.5
