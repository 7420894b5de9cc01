"""Decides, once, what becomes of a request: a command, a correction or a question."""

import math
from enum import Enum, auto

from assistant import thresholds
from assistant.language.meanings import Meaning, commands
from assistant.language.meanings import game as said
from assistant.language.meanings.commands import Command
from assistant.language.meanings.first_aid import FirstAid
from assistant.language.meanings.moves import Answer, Call, Move, WholeSalvo
from assistant.language.meanings.policy import Policy
from assistant.language.meanings.replies import AnyReply, Unclear
from assistant.language.utterances import Reading, Utterance
from assistant.understanding.situation import Situation


class Decision(Enum):
    OBEY = auto()
    CONFIRM = auto()
    """Ask first, stating the whole effect."""
    PUT_OFF = auto()
    """It is for later, and the referee keeps no diary."""
    LEAVE = auto()
    """It was put to the referee, but denied, asked about or only reported."""
    PARDON = auto()
    """It was put to the referee, and not understood."""
    IGNORE = auto()
    """It is talk, or a move for the tracker to weigh."""


def decide(utterance: Utterance, situation: Situation) -> Decision:
    """About the utterance's likeliest reading."""
    addressed, best = utterance.addressed, next(iter(utterance.readings), None)
    not_followed = Decision.PARDON if addressed else Decision.IGNORE
    if best is None or isinstance(first := best.meanings[0], AnyReply | FirstAid):
        is_explained = best and best.exact and isinstance(best.meanings[0], Unclear)
        return Decision.PARDON if is_explained else not_followed
    probability = sum(r.probability for r in utterance.readings if _supports(r, best))
    is_guess = addressed and probability >= thresholds.LIKELY_GUESS
    is_firm = best.firmness >= thresholds.FIRM_STANCE
    if isinstance(first, Move | WholeSalvo):
        if not addressed or best.exact or utterance.is_certain or probability >= thresholds.REQUEST:
            return Decision.IGNORE
        is_simple = len(best.meanings) == 1 and isinstance(first, Answer | Call)
        return Decision.CONFIRM if is_guess and is_simple and is_firm else not_followed
    if utterance.is_certain:
        return Decision.OBEY

    is_sure = probability >= _least_probability(best, addressed, situation)
    if not is_guess and not (is_sure and (addressed or is_firm)):
        return not_followed
    if isinstance(first, said.Query):  # an answer changes nothing
        return Decision.OBEY
    if best.firmness < thresholds.LIKELY_GUESS:
        return Decision.PUT_OFF if best.stance == "defers" else Decision.LEAVE
    is_clear = is_sure and not _needs_a_yes(best, addressed, situation)
    return Decision.OBEY if is_clear and not _is_echo(utterance, situation) else Decision.CONFIRM


def _is_echo(utterance: Utterance, situation: Situation) -> bool:
    """People repeat what they think went unheard, and "Ben concedes" twice would cost two games."""
    is_drastic = isinstance(first := utterance.first, Command) and first.policy.drastic
    return is_drastic and utterance.meanings == situation.just_obeyed


def _least_probability(best: Reading, addressed: bool, situation: Situation) -> float:
    """A loose wording that was only overheard must be clearer, and must suit the moment."""
    policy = _policy(best.meanings[0], situation)
    if addressed or best.exact:
        return policy.least_probability
    if not _is_in_place(best.meanings[0], policy, situation):
        return math.inf
    least = thresholds.OVERHEARD_IN_A_LULL if situation.is_lull else thresholds.OVERHEARD_REQUEST
    return max(least, policy.least_probability)


def _needs_a_yes(best: Reading, addressed: bool, situation: Situation) -> bool:
    first, *others = best.meanings
    is_exact = best.exact and (addressed or first != said.MyTurn(None))  # whose, is not said
    is_beyond_doubt = is_exact and best.probability >= thresholds.DRASTIC_REQUEST
    is_drastic = _policy(first, situation).drastic or bool(others and not best.exact)
    return (is_drastic and not is_beyond_doubt) or best.firmness < thresholds.FIRM_ENOUGH_TO_OBEY


def _policy(request: Meaning, situation: Situation) -> Policy:
    if isinstance(request, Command):
        return request.policy
    if isinstance(request, said.Correction | said.Undo | said.Redo):
        return Policy(thresholds.COSTLY_REQUEST, drastic=_rewrites_the_past(request, situation))
    return Policy()


def _rewrites_the_past(correction: Meaning, situation: Situation) -> bool:
    """Whether it reaches further back than the last shot, or changes whose turn it is."""
    recent = (situation.last_square, *situation.waiting)
    match correction:
        case said.Amend(square=square) | said.Strike(square=square) | said.MoveShot(_, _, square):
            return square not in recent
        case said.CorrectNth(nth=nth):
            return nth != -1
        case said.Undo(count):
            return count is not None
    return isinstance(correction, said.WentFirst | said.MyTurn) and bool(situation.shots)


def _is_in_place(request: Meaning, policy: Policy, situation: Situation) -> bool:
    """Whether a loose wording that was only overheard could be meant for the referee just now."""
    match request:
        case commands.Resume():
            return situation.phase == "paused"
        case commands.Ready():
            return situation.phase in ("between_games", "opening")
        case commands.NeverMind() | commands.Thanks() | said.MyTurn(None):
            return False
    return situation.phase != "paused" and (policy.in_family_game or situation.drinking)


def _supports(reading: Reading, best: Reading) -> bool:
    """Doubt about a square or a name is no doubt that it was said. The reply shows which."""
    own, other = reading.meanings[0], best.meanings[0]
    is_a_fix = isinstance(own, said.Correction) or reading.stance == "retracts"
    names_a_part = "result" in own.slots or "square" in own.slots.keys() & other.slots.keys()
    if is_a_fix and names_a_part and isinstance(other, said.Correction):
        return own.slots.get("result") == other.slots.get("result")
    return reading.kinds == best.kinds
