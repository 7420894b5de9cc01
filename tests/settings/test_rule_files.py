import random
from contextlib import nullcontext
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest

from assistant.errors import BattleshotsError
from assistant.game.board import Board
from assistant.game.rules import Pour, Ship
from assistant.game.solver.packing import packed
from assistant.settings.rule_files import load_rules, shipped_rule_sets

PIRATES = (Path(__file__).parent.parent / "transcripts" / "pirates.toml").read_text("utf-8")


@pytest.fixture
def load(tmp_path):
    def load(content):
        file = tmp_path / "ours.toml"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_rules(file)

    return load


def test_a_tables_own_file(load):
    rules = load(PIRATES)
    assert (rules.board, rules.pour, rules.bonus_shot_on_sinking) == (
        Board(6, 4),
        Pour(30, 4.5),
        True,
    )
    assert rules.fleet == (Ship("galleon", 3, Pour(30, 20)), Ship("rum runner", 2))


def test_any_two_rule_sets_combine_either_way_round_or_say_why_not():
    refused = set()
    for one, other in combinations(shipped_rule_sets(), 2):
        try:
            rules = load_rules(f"{one},{other}")
        except BattleshotsError:
            refused.add(f"{one},{other}")
        else:
            assert replace(load_rules(f"{other}, {one}"), title=rules.title) == rules
    assert refused == {
        *("battleshots,classic", "battleshots,boxed", "classic,beer-sea", "beer-sea,boxed"),
        *("classic,minefield", "boxed,minefield", "salvo,extra-shot"),
    }


def test_a_file_overrides_its_bases_but_not_a_sibling(load, tmp_path):
    (tmp_path / "base.toml").write_text('based_on = ["Beer Sea", "minefield"]')
    rules = load('based_on = "base.toml"\nmines = 3')
    assert (rules.board, rules.mines) == (Board(6, 6), 3)
    load("mines = 3")
    with pytest.raises(BattleshotsError, match="both set mines"):
        load_rules(f"minefield,{tmp_path / 'ours.toml'}")


@pytest.mark.parametrize(
    ("files", "message"), [(33, None), (41, "from 0.toml too long. The limit is 32 files")]
)
def test_a_long_chain_of_files_is_no_circle(tmp_path, files, message):
    for number in range(files - 1):
        (tmp_path / f"{number}.toml").write_text(f'based_on = "{number + 1}.toml"')
    (tmp_path / f"{files - 1}.toml").write_text("mines = 1")
    with pytest.raises(BattleshotsError, match=message) if message else nullcontext():
        assert load_rules(tmp_path / "0.toml").mines == 1


def test_a_family_board_can_be_made_a_drinking_game(load):
    assert load('based_on = "classic"\ndrinking = true').pour == Pour(44, 5)


@pytest.mark.parametrize(
    "saved",
    [
        PIRATES.encode("utf-8-sig"),
        PIRATES.encode("utf-16"),
        PIRATES.encode("utf-16-le"),
        PIRATES.encode("utf-16-be"),
        PIRATES.replace("\n", "\r\n"),
        PIRATES.replace("\n", "\r"),
        PIRATES.replace('= "', "= “").replace('"', "”"),
        PIRATES.replace('= "', "= “").replace('"', "”").encode("cp1252"),
        PIRATES.replace(" = ", "\u00a0=\u00a0"),
        PIRATES.replace("4.5", '"4,5"').replace("20", '"20%"').replace("30", '"3 cl"'),
        PIRATES.replace("4.5", '"4,5 %"').replace("6x4", "6 × 4"),
        PIRATES.replace("[pour]", "[Pour]").replace("glass_ml", "Glass-ML"),
        f"```toml\n{PIRATES}```\n",
    ],
    ids=lambda _: "",
)
def test_files_as_people_save_them(load, saved):
    assert load(saved) == load(PIRATES)


@pytest.mark.parametrize("size", ["660", '"0.66 l"', '"66 cl"', '"six hundred and sixty ml"'])
def test_a_size_is_read_as_it_would_be_said(load, size):
    assert load(f'[pour]\nglass_ml = {size}\nabv_percent = "9 proof"').pour == Pour(660, 4.5)


def test_ships_inside_braces(load):
    rules = load('ships = [{ name = "sloop", abv_percent = "4,5%", length = 2 }]')
    assert rules.fleet == (Ship("sloop", 2, Pour(44, 4.5)),)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("board", "bord", "line 2: bord is not a key. Did you mean board?"),
        ("6x4", "12x4", 'line 2: board cannot be "12x4".* the nearest is "10x4"'),
        ("4.5", "140", "line 6: abv_percent .* the nearest is 100"),
        ("4.5", "nan", "line 6: abv_percent .* must be a number"),
        ("4.5", "4,5%", "line 6: .* not valid TOML.* need quotes"),
        ("30", '"1,001"', "line 5: glass_ml .* the nearest is 1000"),
        ("30", '"a pint"', "line 5: glass_ml .* must be a number"),
        ("30", '"25-30 ml"', "line 5: glass_ml .* must be a number"),
        ("= true", '= "ture"', "line 9: bonus_shot_on_sinking .* Did you mean true?"),
        ("bonus_shot_on_sinking", "salvo", "line 9: salvo belongs at the top"),
        ("length = 2", "length = 2.4", "line 18: length .* the nearest is 2"),
        ("length = 2", "", "line 16: length is missing"),
        ("rum runner", "Galleon", "line 17: name .* another length"),
        ("rum runner", "miss", "line 17: name .* nobody could announce"),
        ("rum runner", "a\\u001b[2J", "line 17: name .* control characters"),
        ("length = 3", "length = 7", "line 11: ships .* do not fit a 6x4 board"),
        ("title", 'based_on = "salvoo"\ntitle', "line 1: based_on .* Did you mean salvo?"),
        ("title", 'based_on = "ours.toml"\ntitle', "line 1: based_on goes round in a circle"),
        ("title", 'based_on = "classic"\ntitle', "line 5: pour needs drinking = true"),
        ("title", 'TITLE = "x"\ntitle', "line 1: title is given twice"),
        ("[pour]", "[pour", "line 4: .* not valid TOML"),
        ("[pour]", "[[pour]]", "line 4: pour must be a table"),
        ("glass_ml = 30", "glass_ml = 0x" + "f" * 5000, "line 5: glass_ml is too long"),
        ("title = ", "title" + ".a" * 900 + " = ", "line 1: title .* some text"),
        (PIRATES, "ships = [1]", "line 1: ships must be a list of tables"),
        (PIRATES, "ships = []", "line 1: ships lists 0"),
        (PIRATES, "# nothing", "sets no rules"),
        (PIRATES, "{\\rtf1 x}", "rich text"),
        (PIRATES, "#" * 70_000, "larger than the limit"),
        (PIRATES, "ships = " + "[" * 5000, "not valid TOML"),
    ],
    ids=lambda _: "",
)
def test_a_mistake_is_named_with_its_line(load, old, new, message):
    with pytest.raises(BattleshotsError, match=message):
        load(PIRATES.replace(old, new, 1))


def test_a_damaged_file_is_never_a_traceback(load):
    rng, outcomes = random.Random(0), set()
    for _ in range(300):
        data = bytearray(PIRATES.encode())
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            data[at : at + rng.randrange(4)] = rng.choices(
                b'\0\xff"[]{}=,.\n0-9e', k=rng.randrange(3)
            )
        try:
            outcomes.add(bool(packed(load(bytes(data))).ships))
        except BattleshotsError as error:
            outcomes.add(str(error).isprintable() and "refused")
    assert outcomes == {True, "refused"}


def test_names_can_be_joined_as_a_title_shows_them():
    assert load_rules("Salvo + Minefield") == load_rules("salvo,minefield")


def test_a_ship_drops_its_article_to_follow_my(load):
    assert load('ships = [{name = "The Black Pearl", length = 3}]').ship_names == ("Black Pearl",)
