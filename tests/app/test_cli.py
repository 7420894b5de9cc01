import io
import json
import os
import signal
import subprocess
import sys

import pytest

from assistant.app.cli import main
from benchmarks.kills import survive_kills

COMMAND = [sys.executable, "-m", "assistant"]
TABLE = ["--text", "--json", "--players", "Zoë,Ben", "--first", "Zoë"]


def events(typed: bytes, *options, **environment):
    done = subprocess.run(
        [*COMMAND, *options], input=typed, capture_output=True, env={**os.environ, **environment}
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_the_events_of_a_typed_game_and_of_its_resumption():
    typed = "@12.4 B4\r\nhit\r\n@5\r\nC2\r\n".encode("utf-16")
    first, *said, summary = events(typed, "play", *TABLE, LC_ALL="C", PYTHONUTF8="0")
    shot = {"by": "Zoë", "square": "B4", "result": "hit", "ship": None}
    assert first == {"event": "listening"}
    assert said[-1] == {
        "event": "say",
        "kind": "result",
        "at": 12.4,
        "text": "B4, hit. Ben next.",
        "shot": shot,
    }
    assert summary == {
        "event": "summary",
        "game": 1,
        "winner": None,
        "glasses": {"Zoë": 0, "Ben": 1},
        "shots": [shot],
    }

    *_, last_said, summary = events(b"\xff\x00 junk\nC2\nmiss", "--text", "--json", "--resume")
    assert (last_said["at"], [shot["by"] for shot in summary["shots"]]) == (0, ["Zoë", "Ben"])


def test_typing_loads_no_models_or_sound_libraries():
    code = (
        "import sys; from assistant.app.cli import main; main(['--text', '--players', 'A,B']);"
        "heavy = {'onnxruntime', 'sounddevice', 'soundfile', 'pyttsx3', 'vosk', 'aiohttp'};"
        "sys.exit(' '.join(heavy & set(sys.modules)) or 0)"
    )
    subprocess.run([sys.executable, "-c", code], input=b"B4\nhit\n", check=True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("plya", "not a command"),
        ("--rulez classic", "--rulez"),
        ("--rules salvoo", "Did you mean salvo?"),
        ("--rules mines", "Did you mean minefield?"),
        ("--rules missing.toml", "no rule file"),
        ("--rules classic,beer-sea", "different games"),
        ("--rules fleet-command --players Ana,Ben", "played in teams"),
        ("--rules classic --pour beer", "family game"),
        ("--pour lots", "--pour takes"),
        ("--pour 1001ml", "cannot hold 1001 ml"),
        ("--pour 3gallons", "3 gallons"),
        ("--players Ana,Ben --first Cy", "not playing"),
        ("--best-of 4", "odd number"),
        ("--resume", "no evening to resume"),
        ("--text --audio game.wav", "not allowed with"),
        ("--text --soundcheck", "nothing to listen to"),
        ("--audio missing.wav --json", "no recording"),
        ("rules nothing-like-it", "no rule set"),
    ],
)
def test_a_bad_option_is_one_plain_message(arguments, cause, capsys, home):
    assert main(arguments.split()) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert cause in printed.err
    assert not list(home.iterdir())


@pytest.mark.parametrize("name", ["~no-such-user", "n" * 300], ids=["tilde", "too long"])
@pytest.mark.parametrize(
    "command", ["recap --output", "--text --save-speech", "--audio missing.wav --keep-audio"]
)
def test_an_odd_path_is_one_plain_message(command, name, monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "~no-such-user").touch()
    monkeypatch.setattr("sys.stdin", io.StringIO("B4\nhit"))
    assert main(TABLE) == 0
    assert main([*command.split(), f"{name}/out"]) == 2
    message = capsys.readouterr().err
    assert name in message and message.count("\n") == 1


@pytest.mark.parametrize(
    ("pour", "count"),
    [
        ("spirits", "1.0"),
        ("25ml at 37,5%", "0.5"),
        ("150 ml of wine", "1.0"),
        ("330ML", "0.9"),
        ("99 ml 40.5%", "2.3"),
        ("5.0%", "0.1"),
        ("660 ml", "1.9"),
        ("0.33 l", "0.9"),
        ("vodka in the battleship, beer in the rest", "1.0"),
    ],
)
def test_a_pour_as_an_option(pour, count, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("B4\nhit\nhow much has Ben had"))
    assert main([*TABLE, "--pour", pour]) == 0
    assert f"one glass, {count} US drinks" in capsys.readouterr().out


def test_a_second_run_offers_the_unfinished_game_and_then_the_table(monkeypatch, capsys):
    for typed in ("Cy,Di\nsalvo\nwine\nA1,A2,A3\nmiss,miss,hit", "no\n\n"):
        capsys.readouterr()
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert main(["--text"]) == 0
    printed = capsys.readouterr().out
    assert "Go on with the unfinished evening" in printed
    assert "Salvo: Cy against Di" in printed


@pytest.mark.parametrize(("option", "shown"), [("--help", "soundcheck"), ("--version", "1.")])
def test_the_overview_works_in_a_bare_checkout(option, shown, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([option])
    assert shown in capsys.readouterr().out


def test_rules_lists_and_explains(capsys):
    assert main(["rules"]) == 0
    assert "strict-repeats" in capsys.readouterr().out
    assert main(["rules", "beer-sea,salvo"]) == 0
    explanation = " ".join(capsys.readouterr().out.split())
    assert "two patrol boats of two" in explanation
    assert "11 glasses, or 2.8 US drinks" in explanation


def playing():
    pipe = subprocess.PIPE
    process = subprocess.Popen([*COMMAND, *TABLE], stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0)
    process.stdin.write(b"B4\nhit\n")
    next(line for line in process.stdout if b'"shot"' in line)
    return process


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one child process")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_prints_the_summary_and_succeeds(stop):
    with playing() as process:
        process.send_signal(stop)
        assert len(json.loads(process.stdout.read())["shots"]) == 1
        assert (process.wait(), process.stderr.read()) == (0, b"")


def test_a_reader_that_goes_away_is_no_traceback():
    with playing() as process:
        process.stdout.close()
        process.stdin.write(b"C2\nmiss\n")
        assert (process.wait(), process.stderr.read()) == (0, b"")


def test_no_announced_shot_is_lost_to_a_kill(home):
    tally = survive_kills(3, seed=0, home=home)
    assert tally["announced"] >= 3
    assert (tally["lost"], tally["wrong"]) == (0, 0)
