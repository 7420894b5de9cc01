"""Who is given a sealed fleet, on every route of a real server."""

import json
import re
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from assistant.game.fleet import Fleet
from assistant.web.fleet_routes import MOST_ASKS
from tests.party import Party, solo_party

ANAS_KEY, BENS_KEY, NOBODYS_KEY = ("a" * 32, "b" * 32, "c" * 32)
SHIPS = [["A1", "B1", "C1", "D1"], ["A3", "A4", "A5"], ["D4", "E4"]]
OTHER_SHIPS = [["A1", "A2", "A3", "A4"], ["C2", "D2", "E2"], ["B5", "C5"]]
SHIPS_THAT_ANSWER_ALIKE = [
    [["C1", "C2", "C3", "C4"], ["A1", "A2", "A3"], ["A5", "B5"]],
    [["B5", "B4", "B3", "B2"], ["E1", "E2", "E3"], ["A1", "B1"]],
]
SQUARE = re.compile(r"\b[A-E][1-5]\b")


def ask(night, route, fields=None):
    """The status and the body. Of the feed, that is its first message."""
    address = urlsplit(night.url)
    with closing(HTTPConnection(address.netloc, timeout=20)) as connection:
        method, body = ("GET", None) if fields is None else ("POST", json.dumps(fields))
        connection.request(method, address.path + route, body, {"Content-Type": "application/json"})
        response = connection.getresponse()
        text = response.readline() if route == "events" else response.read()
        return response.status, text.decode()


def tap(night, kind, **fields):
    return ask(night, "tap", {"kind": kind, "game": night.party.snapshot.game, **fields})


def ships_for(night, key):
    status, body = ask(night, "fleet", {"key": key})
    return [squares for _, squares in json.loads(body)["ships"]] if status == 200 else None


def ask_to_see(night, person, key):
    return json.loads(ask(night, "ask", {"person": person, "key": key})[1])["number"]


def consent(night, key, number, allow=True):
    return ask(night, "consent", {"key": key, "ask": number, "allow": allow})[0]


@pytest.fixture
def night(serve):
    night = serve(Party(players="Ana+Cy,Ben"))
    assert tap(night, "seal", person="Ana", ships=SHIPS, key=ANAS_KEY)[0] == 202
    assert tap(night, "seal", person="Ben", ships=OTHER_SHIPS, key=BENS_KEY)[0] == 202
    return night


def test_a_key_opens_its_own_fleet_and_no_other(night):
    found = [ships_for(night, key) for key in (ANAS_KEY, BENS_KEY, NOBODYS_KEY)]
    assert found == [SHIPS, OTHER_SHIPS, None]
    assert ships_for(night, night.party.state.seals[0].key_digest) is None


def all_that_is_sent(night, key):
    """To somebody who is not Ana, whether they watch, ask or are refused."""
    return [
        ask(night, "events"),
        ask(night, "recap"),
        ask(night, "fleet", {"key": key}),
        ask(night, "fleet", {"key": key, "seat": 0}),
        ask(night, "fleet", {}),
        ask(night, "consent", {"key": key, "ask": 1, "allow": True}),
        *(tap(night, "seal", person="Ana", ships=guess, key=key) for guess in (SHIPS, [])),
        tap(night, "hint"),
        tap(night, "score"),
        ask(night, "events"),
    ]


@pytest.mark.parametrize("key", [BENS_KEY, NOBODYS_KEY], ids=["another seat", "no seat"])
def test_nothing_that_others_are_sent_depends_on_an_unhit_ship(serve, key):
    sent, started = [], Party().session.started
    for ships in (SHIPS, *SHIPS_THAT_ANSWER_ALIKE):
        night = serve(Party("battleshots,hints"))
        night.party.session.started = started
        tap(night, "seal", person="Ana", ships=ships, key=ANAS_KEY)
        tap(night, "seal", person="Ben", ships=OTHER_SHIPS, key=BENS_KEY)
        night.type("E5/miss/A1/hit/A1/hit/E5/miss/B1/miss/C3")
        assert len(night.party.game.record.shots) == 5
        sent.append(all_that_is_sent(night, key))
    assert sent[1:] == [sent[0]] * 2


def test_both_fleets_are_shown_once_the_game_is_over_and_the_next_is_secret_again(night):
    night.type("E1/miss/referee, Ben concedes")
    next_ships = [*SHIPS[:2], ["E1", "E2"]]
    assert tap(night, "seal", person="Ben", ships=next_ships, key=BENS_KEY)[0] == 202
    view = json.loads(ask(night, "events")[1].removeprefix("data: "))
    shown = [[squares for _, squares in fleet["ships"]] for fleet in view["game"]["fleets"]]
    assert shown == [OTHER_SHIPS, SHIPS]
    recap = ask(night, "recap")[1]
    assert "battleship A1 to D1" in recap and "Near misses: E1." in recap
    assert "patrol boat E1" not in recap and '"E1", "E2"' not in recap + json.dumps(view)
    assert ships_for(night, ANAS_KEY) is None


def test_a_wrong_answer_is_marked_and_the_table_settles_it_by_a_tap(serve):
    night = serve(Party())
    night.party.win("Ana")  # who answers E5 with a miss
    night.type("Ana's note: battleship A1 to A4, destroyer B1 to B3, patrol boat E5 to E4")
    assert "The answers on record differ at E5, E4." in ask(night, "recap")[1]
    question = night.party.snapshot.question
    assert question.choices == ("It stands", "Forfeit")
    tap(night, "reply", question=question.key, choice="Forfeit")
    assert night.party.game.winner == 1


def test_only_the_owner_can_let_another_phone_in(night):
    number = ask_to_see(night, "Cy", NOBODYS_KEY)
    assert [consent(night, key, number) for key in (NOBODYS_KEY, BENS_KEY)] == [403, 403]
    assert ships_for(night, NOBODYS_KEY) is None
    assert not re.search(f"{ANAS_KEY}|{NOBODYS_KEY}", ask(night, "events")[1])
    assert consent(night, ANAS_KEY, number) == 200
    assert ships_for(night, NOBODYS_KEY) == SHIPS


def test_consent_is_for_one_phone_and_one_fleet(night):
    refused, allowed = ask_to_see(night, "Cy", BENS_KEY), ask_to_see(night, "Cy", NOBODYS_KEY)
    assert (
        consent(night, ANAS_KEY, refused, allow=False) == consent(night, ANAS_KEY, allowed) == 200
    )
    assert consent(night, ANAS_KEY, refused) == 403
    assert ships_for(night, BENS_KEY) == OTHER_SHIPS

    tap(night, "discard_fleet", person="Ana")
    tap(night, "seal", person="Ana", ships=SHIPS, key="d" * 32)
    assert [ships_for(night, key) for key in (ANAS_KEY, NOBODYS_KEY)] == [None, None]


def test_asks_do_not_pile_up(night):
    numbers = [ask_to_see(night, "Cy", NOBODYS_KEY) for _ in range(MOST_ASKS + 1)]
    view = json.loads(ask(night, "events")[1].removeprefix("data: "))
    assert [each["number"] for each in view["asks"]] == numbers[1:]


def test_a_fleet_that_no_phone_sealed_is_shown_to_none(serve):
    night = serve(Party())
    tap(night, "seal", person="Ana", ships=SHIPS)
    assert night.party.snapshot.sealing.seats[0].sealed
    assert ask(night, "ask", {"person": "Ana", "key": NOBODYS_KEY})[0] == 409
    assert [ask(night, "fleet", {"key": key})[0] for key in (None, "", NOBODYS_KEY)] == [
        400,
        400,
        403,
    ]


def test_the_admirals_seat_cannot_be_taken(serve):
    night = serve(solo_party())
    assert tap(night, "discard_fleet", person="Admiral")[0] == 400
    assert tap(night, "seal", person="Admiral", ships=SHIPS, key=NOBODYS_KEY)[0] == 400
    assert ask(night, "ask", {"person": "Admiral", "key": NOBODYS_KEY})[0] == 409
    assert ships_for(night, NOBODYS_KEY) is None


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"ships": SHIPS[:2]}, "three ships"),
        ({"ships": [*SHIPS[:2], ["A1", "A2"]]}, "overlap"),
        ({"ships": [*SHIPS[:2], ["E5", "F5"]]}, "off the board"),
        ({"ships": [*SHIPS[:2], ["D4", "E5"]]}, "straight line"),
        ({"ships": SHIPS, "mines": ["C3"]}, "mines"),
        ({"ships": [*SHIPS[:2], ["E5", "K11"]]}, "list of its squares"),
        ({"ships": "A1 to D1"}, "list of its squares"),
        ({"ships": SHIPS, "mines": [["C3"]]}, "list of squares"),
        ({"ships": SHIPS, "key": "1234"}, "32 to 64"),
    ],
)
def test_an_illegal_fleet_is_refused_in_words_that_name_no_square(serve, fields, cause):
    night = serve(Party())
    status, refusal = tap(night, "seal", person="Ana", **fields)
    assert (status, cause in refusal) == (400, True), refusal
    assert not SQUARE.search(refusal + ask(night, "events")[1])
    assert not night.party.state.seals


def test_a_layout_is_legal_and_fresh_and_seals_nothing(serve):
    night = serve(Party("classic,no-touching"))
    layouts = [json.loads(ask(night, "layout", {})[1]) for _ in range(2)]
    fleets = [
        Fleet(night.party.state.rules, [tuple(s) for _, s in each["ships"]]) for each in layouts
    ]
    assert [fleet.flaw for fleet in fleets] == [None, None]
    assert layouts[0] != layouts[1] and not night.party.state.seals
