from assistant.language.phrasebook import Phrasebook
from assistant.wording import load_phrasebook


def test_a_line_is_cut_into_reusable_fragments_with_a_spoken_form():
    fragments = load_phrasebook().fragments("repeat", square="A4", was="a miss")
    assert [f.shown for f in fragments] == ["You called", "A4", "already,", "a miss.", "Again."]
    assert fragments[1].spoken == "eigh four"


def test_squares_can_be_read_back_in_nato_words():
    assert load_phrasebook(nato=True).fragment("J10,").spoken == "juliet ten,"


def test_counts_agree_with_their_nouns():
    book = load_phrasebook()
    lines = [book.line("info", "ships_left", side="Ben", count=n).text for n in range(3)]
    assert lines == [f"Ben has {left} left." for left in ("no ships", "one ship", "two ships")]


def test_a_name_is_never_read_as_a_template():
    assert load_phrasebook().line("turn", "next", caller="{count}").text == "{count}."


def test_varied_lines_come_in_rotation():
    book = Phrasebook({"water": ["One.", "Two."]}, {}, {})
    assert [book.line("pacing", "water").text for _ in range(3)] == ["One.", "Two.", "One."]
