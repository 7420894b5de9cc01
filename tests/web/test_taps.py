import json
import random

import pytest

from assistant.web.taps import TapError, read_tap
from tests.snapshots import record_of, snapshot_of

SNAPSHOT = snapshot_of(record_of("0 B4 hit, 1 C2 miss"))
GOOD = [
    {"kind": "square", "square": "E5"},
    {"kind": "hit"},
    {"kind": "sunk"},
    {"kind": "sunk", "ship": "patrol boat"},
    {"kind": "undo"},
    {"kind": "mend", "number": 0, "result": "miss"},
    {"kind": "mend", "number": 1, "square": "A1", "result": "sunk", "ship": "destroyer"},
]


def body(tap):
    return json.dumps({"game": 1, **tap}).encode()


@pytest.mark.parametrize("tap", GOOD)
def test_a_tap_is_a_meaning(tap):
    meaning = read_tap(body(tap), SNAPSHOT).wanted
    assert meaning.kind == tap["kind"].replace("mend", "edit_shot")
    assert {*meaning.slots.values(), tap["kind"]} == {*tap.values()}


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (body({"kind": "nap"}), "kind of tap"),
        (body({"kind": "choose_rules", "names": ["mine.toml"]}), "Choose among"),
        (body({"kind": "leave", "person": "Zed"}), "not playing"),
        (body({"kind": "join", "text": "Cy+Di"}), "one name at a time"),
        (body({"kind": "join", "text": " "}), "name is empty"),
        (body({"kind": "fill", "abv": float("nan")}), "0 to 100"),
        (body({"kind": "best_of", "games": 4}), "odd number"),
        (body({"kind": "hit", "id": ""}), "An id"),
        (body({"kind": "hit", "side": 2}), "0 or 1"),
        (body({"kind": ["hit"]}), "kind of tap"),
        (body({"kind": "hit", "game": 2}), "another game"),
        (body({"kind": "hit", "game": True}), "another game"),
        (body({"kind": "hit", "text": "x"}), "wrong fields"),
        (body({"kind": "square"}), "wrong fields"),
        (body({"kind": "square", "square": "F1"}), "not on the board"),
        (body({"kind": "square", "square": {}}), "not on the board"),
        (body({"kind": "sunk", "ship": "carrier"}), "not in the fleet"),
        (body({"kind": "mine"}), "no mines"),
        (body({"kind": "mend", "number": 0, "result": "mine"}), "no mines"),
        (body({"kind": "mend", "number": 0}), "square or a result"),
        (body({"kind": "mend", "number": 2, "result": "hit"}), "off the record"),
        (body({"kind": "mend", "number": 1.0, "result": "hit"}), "off the record"),
        (b"", "JSON object"),
        (b"\xff\xfe", "JSON object"),
        (b"[" * 1024, "JSON object"),
        (b" " * 1025, "at most"),
    ],
)
def test_a_bad_tap_is_refused_with_its_cause(sent, cause):
    with pytest.raises(TapError, match=cause):
        read_tap(sent, SNAPSHOT)


def test_mangled_taps_are_refused_or_legal():
    rng = random.Random(0)
    scraps = [b"", b"null", b"NaN", b"[]", b"{}", b'"', b"\\ud800", b"\xc3", b"1e999", b"0", b"B"]
    accepted = 0
    for _ in range(5000):
        sent = body(rng.choice(GOOD))
        start = rng.randrange(len(sent))
        try:
            tap = read_tap(
                sent[:start] + rng.choice(scraps) + sent[start + rng.randrange(5) :], SNAPSHOT
            ).wanted
        except TapError:
            continue
        accepted += 1
        assert tap.slots.get("square") in (None, *SNAPSHOT.record.rules.board.squares)
        assert tap.slots.get("shot_id") in (None, 0, 1)
    assert accepted
