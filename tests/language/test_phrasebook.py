from itertools import pairwise

from assistant.language.lines import Fragment
from assistant.language.phrasebook import Phrasebook
from assistant.wording import load_phrasebook


def test_a_line_is_cut_into_reusable_fragments_with_a_spoken_form():
    fragments = load_phrasebook().fragments("repeat", square="A4", was="a miss")
    shown = [fragment.shown for fragment in fragments]
    assert shown == ["You called", "A4", "already,", "a miss.", "Call again."]
    assert fragments[1].spoken == "eigh four"


def test_squares_can_be_read_back_in_nato_words():
    book = load_phrasebook()
    book.in_nato = True
    assert book.fragment("J10,") == Fragment("J10,", "juliet ten,")


def test_a_name_is_respelt_for_the_voice_alone():
    book = load_phrasebook(say_as={"jo": r"yo\1", "jo_ann": "joanne"})
    shown = "Jo's shot, Jo-Ann, not John's."
    assert book.fragment(shown) == Fragment(shown, r"yo\1's shot, joanne, not John's.")


def test_counts_agree_with_their_nouns():
    book = load_phrasebook()
    lines = [book.line("info", "ships_left", count=n).text for n in range(3)]
    assert lines == [f"{left} left." for left in ("No ships", "One ship", "Two ships")]


def test_a_name_is_never_read_as_a_template():
    assert load_phrasebook().line("turn", "next", caller="{count}").text == "{count} next."


def test_varied_lines_come_in_rotation():
    book = Phrasebook({"water": ["One.", "Two."]}, {}, {})
    assert [book.line("pacing", "water").text for _ in range(3)] == ["One.", "Two.", "One."]


def test_the_seed_orders_the_wordings_and_none_comes_twice_running():
    def sinkings(seed):
        book = load_phrasebook(seed=seed)
        return [book.line("sunk", "sinking", verb="sank", ship="destroyer").text for _ in range(20)]

    evenings = [sinkings(seed) for seed in range(5)]
    assert evenings[3] == sinkings(3) and len({said[0] for said in evenings}) == 5
    for said in evenings:
        assert all("You sank my destroyer" in line for line in said)
        assert all(one != other for one, other in pairwise(said))
