"""A salvo that is called with a square too many. The first calls stand."""

from dataclasses import replace

from assistant import thresholds
from assistant.language.meanings.moves import Call
from assistant.language.utterances import Utterance, pooled
from assistant.tracker.tracker import Tracker
from assistant.tracker.voices import VoiceSample


def extra_calls(tracker: Tracker, utterance: Utterance) -> list[str]:
    """The squares that there is no room for. Repeats and squares off the board take up none."""
    record, waiting, side = tracker.record, tracker.best.calls, tracker.best.side_to_call
    called = [meaning.square for meaning in utterance.meanings if isinstance(meaning, Call)]
    if not record.rules.salvo or not called or len(called) < len(utterance.meanings):
        return []
    room, is_firm = tracker.best.shots_left, utterance.firmness >= thresholds.FIRM_STANCE
    is_one_more = room > len(called) == 1 and is_firm and may_be_callers(tracker, utterance)
    if len(waiting) >= room and not is_one_more:
        return []  # it may be a second thought, or the other side's salvo
    squares = dict.fromkeys((*(call.likeliest for call in waiting), *called))
    fresh = [s for s in squares if s and s in record.rules.board and not record.shot_at(side, s)]
    return fresh[room:]


def without_calls(utterance: Utterance, squares: list[str]) -> Utterance:
    """Other hearings of the same words lose the calls in the same places."""
    likeliest = utterance.readings[0]
    kept = [at for at, call in enumerate(likeliest.meanings) if str(call) not in squares]
    readings = (
        replace(each, meanings=tuple(each.meanings[at] for at in kept))
        if each.kinds == likeliest.kinds
        else each
        for each in utterance.readings
    )
    return replace(utterance, readings=pooled(readings))


def may_be_callers(tracker: Tracker, utterance: Utterance) -> bool:
    """False only for a voice that is more like somebody else's."""
    fits = tracker.best.voices.fits("call", VoiceSample.of(utterance))
    return fits[tracker.best.side_to_call] >= max(fits)
