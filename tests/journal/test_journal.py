import errno
import json
import shutil
import time
import typing
from contextlib import suppress
from dataclasses import is_dataclass
from pathlib import Path

import pytest

from assistant.app.opening import resumed_session
from assistant.errors import BattleshotsError
from assistant.evening.changes import Change
from assistant.evening.fold import MisfitError
from assistant.evening.history import History
from assistant.journal import codec
from assistant.journal.folder import evenings_folder, list_evenings
from assistant.journal.reading import read_evening
from assistant.journal.writing import Journal, delete_evening
from assistant.web.recap import recap_view
from assistant.web.recap_page import recap_page
from tests.party import Party, Recorder

FORMAT_1 = Path(__file__).parent / "fixtures" / "format-1.jsonl"


def kinds_of(base):
    return [leaf for kind in base.__subclasses__() for leaf in kinds_of(kind) or [kind]]


def example_of(hint):
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if is_dataclass(hint) or hint in kinds_of(Change):
        return hint(**fields_of(hint))
    if origin is typing.Literal:
        return arguments[-1]
    if origin is tuple:
        return (example_of(arguments[0]),) * 2
    return (
        example_of(arguments[0]) if origin else {int: 7, float: 4.5, bool: True, str: "Zoë"}[hint]
    )


def fields_of(kind):
    hints = typing.get_type_hints(kind)
    return {name: example_of(hints[name]) for name in kind.__match_args__}


def resumed():
    return Party.of(resumed_session(Recorder()))


def recap_of(party):
    return recap_page(recap_view(party.state, party.session.started))


def played(script, **table):
    party = Party(journal=Journal.new(), **table)
    party.type(script)
    party.session.close()
    return party


@pytest.mark.parametrize("kind", kinds_of(Change), ids=lambda kind: kind.__name__)
def test_every_change_survives_saving_and_can_be_folded(kind):
    change = example_of(kind)
    step = codec.SavedStep(1.5, 2.5, [change])
    line, check = codec.encoded(step, 0)
    assert (codec.decoded(line), codec.verified(line.strip(), 0)) == (step, check)
    assert json.loads(line)["changes"][0].keys() == {"type", *fields_of(kind)}
    with suppress(MisfitError):  # one that the fold has never heard of raises something else
        History().after_step([change], 0.0)


def test_resume_restores_all_of_an_evening():
    script = "referee, Cy beat Di/referee, Ben is on water/referee, the glasses hold wine/"
    script += "A1/hit/referee, quiet"
    before = played(script, players="Ana+Eve,Ben+Fay,Cy,Di", best_of=3)
    party = resumed()
    assert party.state == before.state
    assert "Ben's turn." in party.welcome
    assert party.type("E5/miss/A1").startswith("E5, miss. Ana next. You called A1 already")
    assert party.type("undo/undo").endswith("E5 undone. Ben's turn.")
    party.session.close()
    assert read_evening(*list_evenings()).state == party.state


def test_a_resumed_evening_keeps_its_clock_and_its_finished_games():
    party = Party(journal=Journal.new())
    party.now_s = 1000
    party.win("Ana")
    party.session.close()
    party = resumed()
    assert "Ana leads" in party.welcome
    assert party.snapshot.water_in_minutes == 30
    assert "ater" in party.wait(1801)
    party.session.close()
    assert party.summaries == []


def test_a_false_start_does_not_hide_the_game_that_was_cut_short():
    played("", players="Cy,Di")
    played("A1/hit")
    played("", players="Eve,Fay")
    party = resumed()
    assert party.game.names == ("Ana", "Ben")
    party.type("referee, Ben concedes")
    party.session.close()
    assert resumed().game.names == ("Ana", "Ben")


@pytest.mark.parametrize(("ending", "names"), [("", "Ana"), ("/referee, goodnight", "Eve")])
def test_only_an_evening_that_is_long_over_gives_way_to_an_empty_one(ending, names, monkeypatch):
    played(f"A1/hit{ending}")
    next_week = time.time() + 7 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: next_week)
    played("", players="Eve,Fay")
    assert resumed().game.names[0] == names


def test_a_step_is_saved_before_it_is_announced():
    party, saved = Party(journal=Journal.new()), []
    party.session.output.say = lambda *_: saved.append(read_evening(*list_evenings()).state)
    party.type("B4/hit")
    assert len(saved[0].games[0].record.shots) == 1


def test_a_torn_last_line_costs_only_itself():
    played("A1/hit/E5/miss")
    (path,) = list_evenings()
    torn = path.read_bytes()[:-9]
    path.write_bytes(torn)
    party = resumed()
    assert "could not read one saved step" in party.welcome
    party.type("E4/miss")
    party.session.close()
    assert path.read_bytes().startswith(torn)
    assert [shot.square for shot in read_evening(path).state.games[0].record.shots] == ["A1", "E4"]


def test_a_newer_format_is_refused_untouched():
    evenings_folder().mkdir()
    path = Path(shutil.copy(FORMAT_1, evenings_folder()))
    path.write_bytes(newer := path.read_bytes().replace(b'"format":1', b'"format":99')[:-5])
    with pytest.raises(BattleshotsError, match="newer Battleshots"):
        resumed()
    assert path.read_bytes() == newer


class FullDisk:
    """A file that takes a few more bytes, and then no more."""

    def __init__(self, file, room):
        self.file, self.room, self.fileno, self.close = file, room, file.fileno, file.close

    def write(self, data):
        if not self.room:
            raise OSError(errno.ENOSPC, "No space left on device")
        written = self.file.write(data[: self.room])
        self.room -= written
        return written


def test_a_full_disk_is_told_once_and_loses_nothing_when_it_clears():
    journal = Journal.new()
    party = Party(journal=journal)
    journal._file = disk = FullDisk(journal._file, room=20)
    assert "No space left on device" in party.type("A1/hit")
    assert party.type("E5/miss") == "E5, miss. Ana next."
    disk.room = 10_000
    assert "nothing was lost" in party.type("A2/hit")
    saved = read_evening(journal.path)
    assert (saved.state, saved.damaged_lines) == (party.state, 0)


def test_play_goes_on_in_a_home_that_cannot_be_written(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("BATTLESHOTS_HOME", str(home / "file" / "inside"))
    party = played("referee, talk less/A1/hit")
    assert "I cannot save this evening" in party.welcome
    assert len(party.summaries[0]["shots"]) == 1


def test_two_copies_never_share_a_journal():
    first = Party(journal=Journal.new())
    for touch in (resumed, lambda: delete_evening(first.session.journal.path)):
        with pytest.raises(BattleshotsError, match="Another copy"):
            touch()
    second = played("B4/hit", players="Cy,Di")
    assert "saved separately" in second.welcome
    first.type("A1/miss")
    first.session.close()
    assert [read_evening(path).state for path in list_evenings()] == [first.state, second.state]
    assert "Another copy" not in played("").welcome


def test_exit_tells_of_steps_that_were_never_saved(capsys):
    party = Party(journal=(journal := Journal.new()))
    party.session.output.muted = False
    journal._file = FullDisk(journal._file, room=20)
    party.type("A1/hit/E5/miss")
    party.session.close()
    party.session.close()
    [told] = capsys.readouterr().err.splitlines()
    assert "its last four steps" in told and "No space left on device" in told


def test_the_recap_has_the_steps_that_the_journal_lacks(home):
    party = Party(journal=(journal := Journal.new()))
    journal._file = FullDisk(journal._file, room=0)
    party.type("referee, Ben concedes/referee, Ben beat Ana/referee, goodnight")
    assert (home / "recap.html").read_text() == recap_of(party)


def test_a_recap_that_cannot_be_written_is_not_announced(home, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (home / "recap.html").write_text("last week")
    party = Party(journal=Journal.new())
    monkeypatch.setattr("os.fsync", full)
    said = party.type("A1/hit/referee, goodnight")
    assert "could not write the recap" in said
    assert "recap is in" not in said and "recap.html" not in said
    assert [file.read_text() for file in home.iterdir() if file.is_file()] == ["last week"]


def test_a_result_corrected_after_goodnight_reaches_the_recap(home):
    party = Party(journal=Journal.new(), best_of=1)
    party.type("referee, Ana beat Ben/referee, goodnight")
    first = (home / "recap.html").read_text()
    party.type("referee, Ben beat Ana/referee, goodnight")
    assert first != (home / "recap.html").read_text() == recap_of(party)
