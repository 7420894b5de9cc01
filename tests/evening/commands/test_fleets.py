import json
import os
import random
import re
import select
import subprocess
import sys
from dataclasses import replace

import pyte
import pytest
from rich.console import Console

from assistant.app.cli import main
from assistant.app.events import summary_of
from assistant.app.opening import resumed_session
from assistant.evening import seals
from assistant.game.fleet import hide_fleet
from assistant.journal.writing import Journal
from assistant.language.meanings.commands import SealFleet
from assistant.language.utterances import Utterance
from assistant.screen.layout import ScreenLayout
from assistant.settings.rule_files import load_rules
from assistant.web.recap import recap_view
from tests.party import Party, Recorder

NOTE = "battleship A1 to A4, destroyer B1 to B3, patrol boat C1 to C2"
SHIPS = (("A1", "A2", "A3", "A4"), ("B1", "B2", "B3"), ("C1", "C2"))
SQUARE = re.compile(r"\b[A-J]\d", re.IGNORECASE)


def sealed(party):
    return [seat.sealed for seat in party.snapshot.sealing.seats]


def seal(party, person, ships=SHIPS, mines=(), key=None):
    return party.hear(Utterance.of_tap((SealFleet(person, ships, mines, key),), party.now_s))


@pytest.mark.parametrize(
    "script",
    [
        f"Ana: {NOTE}",
        f"referee, seal Ana's fleet: {NOTE}",
        f"{NOTE}/Ana",
        "referee, I want to enter my fleet/Ana/A1 to A4/B1 to B3/C1 to C2",
        "A1 to A4/Ana/B1 to B3, C1 to C2",
        "seal my fleet/Ana/A1-A4/B1 B2 B3/C1/C2",
        "referee, seal Ana's fleet/A1 to A5/A1 to A4, B1 to B3, B2 to C2/C1 to C2",
    ],
)
def test_a_fleet_that_is_typed_is_sealed_and_never_shown(script):
    party = Party()
    for line in script.split("/"):
        party.type(line)
        assert not SQUARE.search(ascii(party.snapshot))
    assert party.lines[-1].text == "The fleet for Ana is sealed."
    assert not any(SQUARE.search(line.text) for line in party.lines)
    assert seals.fleet_of(party.state, party.game, 0).ships == SHIPS


def test_a_mine_on_a_ship_can_be_given_again():
    party = Party("minefield")
    assert party.type(f"Ana: {NOTE}/E5/A1").endswith("Mines must lie on open water.")
    assert party.type("E1") == "The fleet for Ana is sealed."
    assert seals.fleet_of(party.state, party.game, 0).mines == ("E5", "E1")


def test_the_terminal_shows_who_has_sealed_and_then_the_fleet():
    def drawn():
        lines = ScreenLayout(Console(), 80, 16).lines(replace(party.snapshot, said=""))
        return "\n".join(line.plain for line in lines)

    party = Party()
    party.type(f"Ben: {NOTE}/A5/miss")
    assert ("Ben (sealed)" in drawn(), "▒" in drawn()) == (True, False)
    party.type("referee, Ana concedes")
    assert re.search(r"1 ▒B▒▒D▒▒P▒.*5  O ", drawn(), re.DOTALL)


def test_a_sealed_fleet_is_not_replaced_until_it_is_discarded():
    party = Party()
    seal(party, "Ana", key="hers")
    assert "sealed already" in seal(party, "Ana", key="his")
    assert "discarded, unseen" in party.type("referee, discard Ana's fleet")
    seal(party, "Ana", key="his")
    assert seals.own_fleet(party.state, "hers") is None
    assert seals.own_fleet(party.state, "his").ships[2] == ("patrol boat", ("C1", "C2"))


def test_undo_takes_back_a_discard_and_never_a_seal():
    party = Party()
    party.type(f"referee, best of five/Ana: {NOTE}/referee, place Ben's fleet/undo/undo")
    assert (sealed(party), party.state.best_of) == ([True, True], 3)
    party.type("referee, discard Ben's fleet")
    assert sealed(party) == [True, False]
    party.type("undo")
    assert sealed(party) == [True, True]


def test_a_late_seal_must_fit_the_answers_so_far():
    party = Party()
    party.type("E5/hit")
    assert "does not fit the answers" in seal(party, "Ben")
    assert "only before the first shot" in party.type("referee, place Ben's fleet")


def test_a_fleet_is_for_one_game_and_lapses_with_other_rules():
    party = Party()
    seal(party, "Ben")
    party.win("Ana")
    assert sealed(party) == [False, False]
    seal(party, "Ben")
    party.type("referee, let's play beer sea")
    assert sealed(party) == [False, False]


def test_a_game_that_is_given_up_shows_no_fleet():
    party = Party()
    party.type(f"Ben: {NOTE}/E5/miss/referee, new game")
    assert seals.revealed_fleets(party.state, party.state.games[0]) == ()
    party.type("undo")
    assert sealed(party) == [False, True]


def test_the_end_of_a_game_shows_and_checks_both_fleets():
    party = Party()
    party.type(f"Ana: {NOTE}/Ben: {NOTE}/A1/hit/A5/miss/A5/miss/E5/miss")
    assert party.snapshot.reveal == ()
    assert "Both fleets match every answer." in party.type("referee, Ben concedes")
    assert {each.fired_at_by: each.near_misses for each in party.snapshot.reveal} == {
        0: (),  # that ship had been found
        1: ("A5",),
    }
    assert "no secret now" in party.type("undo")
    assert party.snapshot.reveal == ()


def test_an_answer_that_the_table_insisted_on_is_named_at_the_end():
    party = Party()
    party.type(f"Ben: {NOTE}/A1/miss/A1/miss/E5/miss")
    said = party.type("referee, Ana concedes")
    assert "A1: I have a miss, and the note makes it a hit on the battleship." in said
    assert party.snapshot.question.choices == ("It stands", "Forfeit")
    party.type("forfeit")
    assert party.game.winner == 0


def test_a_sealed_fleet_gives_a_mixed_pour_exactly():
    party = Party()
    party.type(f"referee, the battleship holds vodka/Ben: {NOTE}/C1/hit")
    assert [glass.ship for glass in party.game.glasses] == ["patrol boat"]


def test_half_a_note_is_still_there_after_a_restart():
    party = Party(journal=Journal.new())
    party.type("referee, seal Ana's fleet/A1 to A4/B1 to B3")
    assert party.resumed().type("C1 to C2") == "The fleet for Ana is sealed."


def test_a_fleet_from_the_command_line_survives_a_kill():
    options = ["--text", "--json", "--players", "Ana,Ben", "--fleet", f"ben: {NOTE}"]
    command = [sys.executable, "-m", "assistant", "play", *options]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        next(line for line in game.stdout if "sealed" in json.loads(line).get("text", ""))
        game.kill()
    party = Party.of(resumed_session(Recorder()))
    assert seals.fleet_of(party.state, party.game, 1).ships == SHIPS


@pytest.mark.parametrize(
    ("notes", "cause"),
    [
        ([NOTE], "starts with a player"),
        ([f"Zed: {NOTE}"], "starts with a player"),
        ([f"Ana: {NOTE}"] * 2, "twice for Ana"),
        (["Ana: B1 to E1, C3 to C5"], "Still to come: patrol boat."),
        (["Ana: B1 to E1, C1 to C3, B5 C5"], "The battleship and the destroyer overlap."),
        (["Ana: " + "B2 " * 500], "longer than 500"),
    ],
)
def test_a_bad_option_is_refused_without_showing_the_fleet(notes, cause, capsys):
    options = [part for note in notes for part in ("--fleet", note)]
    assert main(["play", "--text", "--players", "Ana,Ben", *options]) == 2
    said = capsys.readouterr().err
    assert cause in said
    assert not re.search(r"[B-E]\d", said)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--fleeet", f"Ana: {NOTE}"], "no option --fleeet."),
        ([f"--fleeet=Ana: {NOTE}"], "no option --fleeet."),
        ([f"--f=Ana: {NOTE}"], "could match"),
        (["--fleet", "Ana:", *NOTE.split()], "Put quotes"),
    ],
)
def test_a_mistyped_command_is_refused_without_showing_the_fleet(options, cause, capsys):
    assert main(["play", "--text", "--players", "Ana,Ben", *options]) == 2
    said = capsys.readouterr().err
    assert cause in said and not SQUARE.search(said)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_does_not_echo_a_fleet():
    import termios

    ours, its = os.openpty()
    command = [sys.executable, "-m", "assistant", "play", "--text", "--players", "Ana,Ben"]
    environment, shown = os.environ | {"TERM": "dumb"}, b""
    exchanges = [("", "opens"), ("seal Ana's fleet", "not be shown"), (NOTE, "is sealed")]
    with subprocess.Popen(command, stdin=its, stdout=its, env=environment) as game:
        for typed, reply in exchanges:
            while typed == NOTE and termios.tcgetattr(its)[3] & termios.ECHO:
                assert game.poll() is None
            os.write(ours, f"{typed}\n".encode())
            while reply.encode() not in shown:
                shown += os.read(ours, 4096)
        os.write(ours, b"\x04")
    assert not SQUARE.search(shown.decode())
    assert termios.tcgetattr(its)[3] & termios.ECHO
    os.close(ours)
    os.close(its)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_positions_that_were_echoed_are_wiped_from_the_picture():
    ours, its = os.openpty()
    command = [sys.executable, "-m", "assistant", "play", "--text", "--players", "Ana,Ben"]
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"}
    stream = pyte.ByteStream(screen := pyte.Screen(80, 24))

    def wait_until(holds):
        while not holds("\n".join(screen.display)):
            assert select.select([ours], [], [], 20)[0], screen.display
            stream.feed(os.read(ours, 4096))

    with subprocess.Popen(command, stdin=its, stdout=its, env=environment) as game:
        try:
            wait_until(lambda shown: "opens" in shown)
            for typed, reply in [(f"Ana's note: {NOTE}", "is sealed"), ("help", 'Heard "help"')]:
                os.write(ours, f"{typed}\n".encode())
                wait_until(lambda shown, reply=reply: reply in shown)
                wait_until(lambda shown: not SQUARE.search("".join(shown.splitlines()[-3:])))
        finally:
            game.kill()
    os.close(ours)
    os.close(its)


ASIDES = ["hint", "score", "what's left", "whose turn", "undo/redo", "say again", "last shot"]


def all_that_is_shown(rules, fleets, script):
    """The terminal and the pages draw nothing but the snapshot."""
    party, shown = Party(rules), []
    for person, fleet in zip(("Ana", "Ben"), fleets, strict=True):
        seal(party, person, fleet.ships, fleet.mines, key=person)
    for said in script:
        party.type(said)
        recap = recap_view(party.state, party.session.started) | {"started": None}
        shown.append((party.lines[:], party.snapshot, summary_of(party.game), recap))
    assert party.state.open_game
    return shown


def with_its_unhit_ships_moved(fleet, fired, rng):
    """Another fleet that gives the same answers, and has the same ship at each hit."""
    rules, others = fleet.rules, []
    for place, ship in enumerate(rules.fleet):
        for run in rules.board.placements(ship.length):
            other = replace(fleet, ships=(*fleet.ships[:place], run, *fleet.ships[place + 1 :]))
            if other != fleet and not other.flaw and told(other, fired) == told(fleet, fired):
                others.append(other)
    moved = rng.choice(others or [fleet])
    water = [s for s in rules.board.squares if s not in fired and not moved.ship_at(s)]
    found = [mine for mine in fleet.mines if mine in fired]
    return replace(moved, mines=(*found, *rng.sample(water, rules.mines - len(found))))


def told(fleet, fired):
    return [(fleet.answer(s, fired[:n]), fleet.ship_at(s)) for n, s in enumerate(fired)]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", ["hints", "minefield,hints", "hints,referee-answers"])
def test_nothing_that_is_shown_depends_on_where_unhit_ships_lie(name, seed):
    rules, rng = load_rules(name), random.Random(f"{name} {seed}")
    fleets = [hide_fleet(rules, rng) for _ in range(2)]
    fired_at, script = [rng.sample(rules.board.squares, 6) for _ in fleets], []
    for turn in range(12):
        fleet, fired = fleets[1 - turn % 2], fired_at[1 - turn % 2]
        square = fired[turn // 2]
        result, _ = fleet.answer(square, fired[: turn // 2])
        script += [square, *[result] * (not rules.referee_answers), rng.choice(ASIDES)]
    others = [with_its_unhit_ships_moved(*each, rng) for each in zip(fleets, fired_at, strict=True)]
    assert [fleet.ships for fleet in others] != [fleet.ships for fleet in fleets]
    assert all_that_is_shown(name, fleets, script) == all_that_is_shown(name, others, script)
