from assistant.language.meanings import Meaning, Reading, Utterance


def heard(*scored):
    readings = tuple(Reading((meaning,), probability) for meaning, probability in scored)
    return [str(meaning) for meaning in Utterance(0, 1, readings).meanings]


def test_doubt_between_squares_does_not_make_a_call_talk():
    squares = [Meaning("square", square) for square in ("B4", "D4", "E4")]
    assert heard(*zip(squares, (0.3, 0.2, 0.15), strict=True)) == ["B4"]


def test_unrelated_weak_readings_do_not_add_up():
    assert heard((Meaning("hit"), 0.3), (Meaning("undo"), 0.2), (Meaning("miss"), 0.15)) == []
