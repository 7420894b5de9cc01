"""What the referee says when it changes its mind about shots that it has announced."""

from tests.table import Table
from tests.tracker.test_accents import LIKE_D, calls
from tests.tracker.test_exchanges import play_with_slip


def test_a_letter_that_was_misheard_all_along_is_one_line():
    table = Table()
    for square in ("B1", "B5", "B2"):
        calls(table, square, LIKE_D)
    calls(table, "B3", LIKE_D, then="no, B3")

    assert table.said("info") == ["Ana, I had your B's as D's. That's fixed."]


def test_sides_that_are_swapped_back_are_one_line():
    table, _ = play_with_slip(3, "lovely weather/pass the crisps")

    corrections = [text for text in table.said("info") if "Correction" in text or "fixed" in text]
    assert corrections == ["I had the sides swapped. That's fixed."]


def test_a_single_square_that_moves_with_a_correction_is_named():
    table = Table()
    calls(table, "B1", LIKE_D)
    calls(table, "B3", LIKE_D, then="no, B3")

    assert table.said("info") == ["Correction: Ana's D1 was B1."]
