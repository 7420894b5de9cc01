import io
import re
from dataclasses import replace

import pytest
from rich.console import Console

from assistant.screen.grid import CELLS, Grid
from assistant.screen.layout import Invitation, ScreenLayout
from tests.party import Party, solo_party
from tests.snapshots import HOSTILE, bracket_of, played, record_of, snapshot_of

# What an 80x24 window leaves above the status line and the typing rows.
SMALL_WINDOW = (80, 21)


def layout(size=SMALL_WINDOW, encoding="utf-8", invitation=None):
    return ScreenLayout(Console(file=io.TextIOWrapper(io.BytesIO(), encoding)), *size, invitation)


def picture(snapshot, *args, **options):
    return "\n".join(line.plain for line in layout(*args, **options).lines(snapshot))


def test_classic_fits_a_small_window_whole():
    snapshot = snapshot_of(played("classic", shots=40)[0], said="B4, miss. Ben next.")
    shown = picture(snapshot, invitation=Invitation("http://127.0.0.1:8642/"))
    assert shown.count("A  B  C  D  E  F  G  H  I  J") == 2
    assert len(re.findall(r"\b10 ", shown)) == 2
    assert all(words in shown for words in ("to sink", "carrier", "B4, miss. Ben next.", ":8642"))
    assert not re.search("glass|water|drink", shown, re.IGNORECASE)


def test_it_shows_turn_call_ships_glasses_series_and_water():
    record = record_of("0 A1 hit, 1 C3 miss, 0 A2 sunk patrol boat")
    shown = picture(snapshot_of(record, calls=("D4",), best_of=3, water_due_s=700))
    assert re.search(r"> Ben +D4\? \(0 won\)", shown)
    for words in ("2 to sink", "3 to sink", "Glasses: Ben 2", "best of 3", "water in 12 min"):
        assert words in shown


def test_a_bracket_shows_except_in_the_middle_of_a_game():
    bracket = bracket_of(["Ana", "Ben", "Cy", "Di"], decided=1)
    shown = picture(snapshot_of(played()[0], bracket=bracket))
    for words in ("Semi-finals: Ana beat Ben | Cy v Di", "Final: Ana v ?", "to sink"):
        assert words in shown
    assert "Final" not in picture(snapshot_of(record_of("0 A1 hit"), bracket=bracket))


def test_the_status_line_keeps_the_outcome_of_a_long_hearing():
    snapshot = snapshot_of(record_of(""), heard="la " * 90, outcome="only talk")
    status = layout().status(snapshot, level=3).plain
    assert "███░░░░░░░" in status
    assert "only talk" in status
    assert "Mic" not in layout().status(snapshot, level=None).plain


@pytest.mark.parametrize("cell", CELLS)
@pytest.mark.parametrize("plain", [False, True])
def test_marks_differ_without_colour(cell, plain):
    scripts = ["", "0 A1 miss", "0 A1 hit", "0 A1 mine", "0 A1 ?", "0 A1 hit, 0 A2 sunk"]
    corners = {
        tuple(line.plain for line in grid.lines(0)[1 : 1 + cell.rows])
        for grid in (Grid(snapshot_of(record_of(each)), cell, plain=plain) for each in scripts)
    }
    assert len(corners) == len(scripts)


@pytest.mark.parametrize("rules", ["battleshots", "classic", "classic,letters-down"])
@pytest.mark.parametrize("size", [SMALL_WINDOW, (120, 36), (240, 67)])
def test_both_grids_have_a_word_for_each_letter(rules, size):
    snapshot = snapshot_of(record_of("0 A1 hit", rules), in_words=True)
    shown = picture(snapshot, size, invitation=Invitation("http://127.0.0.1:8642/"))
    assert [shown.split().count(word) for word in snapshot.letter_words] == [
        2
    ] * snapshot.record.rules.board.columns


@pytest.mark.parametrize("cell", CELLS, ids=str)
def test_each_word_is_centred_under_its_letter(cell):
    snapshot = snapshot_of(record_of("", "classic"))
    letters, *rows = (line.plain for line in Grid(snapshot, cell, with_words=True).lines(0))
    for word in snapshot.letter_words:
        (start,) = (row.index(word) for row in rows if word in row.split())
        assert abs(start + (len(word) - 1) / 2 - letters.index(word[0])) <= 1


def test_a_recording_is_shown_even_during_an_alert():
    snapshot = snapshot_of(record_of(""), recording=True, alert="Call 112 now.")
    assert "RECORDING" in layout().status(snapshot, level=None).plain


def test_letters_can_run_down_the_side():
    snapshot = snapshot_of(record_of("0 B4 hit", "battleshots,letters-down"))
    lines = Grid(snapshot, CELLS[-1], plain=True).lines(0)
    assert lines[0].plain.split() == list("12345")
    assert lines[2].plain.split() == list("B...X.")


@pytest.mark.parametrize("encoding", ["utf-8", "ascii", "cp437", "cp1252"])
@pytest.mark.parametrize("size", [(1, 0), (20, 6), (50, 14), SMALL_WINDOW, (131, 41), (240, 67)])
def test_any_name_fits_any_window_and_console(size, encoding):
    names = (HOSTILE, "李" * 40 + "+Zoë")
    snapshot = snapshot_of(played(shots=21)[0], names, said=HOSTILE * 3, heard=HOSTILE, best_of=3)
    snapshot = replace(snapshot, phase="between", bracket=bracket_of([*names] * 8, decided=3))
    view = layout(size, encoding)
    lines = [*view.lines(snapshot), view.status(snapshot, 5)]
    assert [line.cell_len for line in lines] == [size[0]] * (size[1] + 1)
    shown = "".join(line.plain for line in lines)
    assert shown.encode(encoding)
    assert not {"\x1b", "\u202e"} & set(shown)


def test_markup_in_a_name_is_shown_as_typed():
    assert "[red]:smile:" in picture(snapshot_of(record_of(""), ("[red]:smile:", "Ben")))


def test_a_long_line_is_shown_whole_at_the_grids_expense():
    said = " ".join(f"word{number}" for number in range(150))
    assert "word149" in picture(snapshot_of(record_of("", "classic"), said=said))


def test_an_alert_replaces_everything():
    shown = picture(snapshot_of(record_of("0 A1 hit"), alert="Call 112 now."))
    assert " ".join(shown.split()) == 'EMERGENCY. Say "false alarm" to play on. - Call 112 now.'


EMERGENCIES = (
    *("emergency", "Ben won't wake up/yes", "Ben is barely breathing", "Ben stopped breathing"),
    *("my little boy is not breathing", "the baby is choking", "Ben is having a seizure"),
    *("emergency/yes", "my baby is choking on her vomit", "my son is choking on his vomit"),
    "the toddler drank the vodka/she won't wake up/yes",
)


@pytest.mark.parametrize("script", EMERGENCIES)
def test_all_of_first_aid_fits_80_by_24_and_takes_turns_in_less(script):
    party = Party()
    party.type(script)
    for _ in ("while it waits for a reply", "once that is overdue"):
        snapshot, steps = party.snapshot, party.snapshot.alert.splitlines()
        whole = " ".join(picture(snapshot).split())
        assert all(step in whole for step in steps)
        turns = [replace(snapshot, now_s=now_s) for now_s in range(0, 80, 8)]
        small = [" ".join(picture(each, (40, 10)).split()) for each in turns]
        assert all(steps[0] in page for page in small)
        assert all(any(step in page for page in small) for step in steps)
        party.wait(21)


def test_the_qr_code_shows_until_the_first_call():
    invitation = Invitation("http://127.0.0.1:8642/token/", ((False,) * 33,) * 33)
    assert picture(snapshot_of(record_of("")), invitation=invitation).count("█" * 33) == 17
    assert "to sink" in picture(snapshot_of(record_of(""), calls=("B4",)), invitation=invitation)


def test_a_long_question_moves_beside_the_qr_code():
    invitation = Invitation("http://127.0.0.1:8642/token/", ((False,) * 33,) * 33)
    shown = picture(snapshot_of(record_of(""), said="Which game? " * 20), invitation=invitation)
    assert (shown.count("█" * 33), shown.count("game?")) == (17, 20)


def test_a_water_round_is_shown_with_the_grids_for_a_minute():
    party = Party()
    party.type("referee, water round/B4/miss")
    party.wait(59)
    assert all(words in picture(party.snapshot) for words in ("WATER ROUND", "to sink"))
    party.wait(2)
    assert "WATER ROUND" not in picture(party.snapshot)


def test_the_admirals_ships_are_drawn_only_once_its_game_is_over():
    def initials():
        rows = (row[:40] for row in picture(party.snapshot).splitlines() if re.match(r" *\d ", row))
        return sorted(re.findall("[BDP]", "".join(rows)))

    party = solo_party()
    assert initials() == []
    party.type("referee, I concede")
    assert "".join(initials()) == "BBBBDDDPP"
