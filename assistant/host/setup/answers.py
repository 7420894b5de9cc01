"""What a meaning does to the plan, which depends on the question that it answers."""

from collections.abc import Iterator
from typing import NamedTuple

from assistant.errors import BattleshotsError
from assistant.evening.context import Context
from assistant.host.setup.form import WATER
from assistant.host.setup.progress import OFFERS, Progress, SetupTopic, topic_of
from assistant.language.meanings import Meaning, line_up
from assistant.language.meanings.commands import ChooseRules, Join, Leave, RenamePerson
from assistant.language.meanings.drinks import Fill, StatedPour
from assistant.language.meanings.line_up import LineUp, PlanEdit
from assistant.language.meanings.replies import PourReply, RulesReply

_FAMILY_GAME = "classic"


class TriedAnswer(NamedTuple):
    progress: Progress
    edits: tuple[PlanEdit, ...]
    """Those that were made."""
    refusals: tuple[str, ...]


def in_grammar(meanings: tuple[Meaning, ...]) -> LineUp | None:
    """The grammar's own replies and commands, as an answer."""
    match meanings:
        case [RulesReply(wanted)]:
            return LineUp((ChooseRules(wanted),))
        case [PourReply(stated)]:
            return LineUp((Fill(None, None, stated),))
    edits = tuple(each for each in meanings if isinstance(each, PlanEdit))
    return LineUp(edits) if edits and len(edits) == len(meanings) else None


def as_typed_at(topic: SetupTopic | None, answer: LineUp) -> LineUp:
    """One unknown word is a rule set or a drink, where that is what was asked for."""
    match answer.edits, topic:
        case [Join(text=str(word))], "rules" if answer.bare:
            return LineUp((ChooseRules((word,)),))
        case [Join(text=str(word))], "pour" if answer.bare:
            return LineUp((Fill(None, None, StatedPour(unknown_drink=word)),))
    return answer


def is_asked_for(answer: LineUp, topic: SetupTopic | None) -> bool:
    """An offer of an earlier table, and a lack of teams, are both met by naming people."""
    wanted = "who" if topic in (*OFFERS, "teams") else topic
    return any(topic_of(edit) == wanted for edit in answer.edits)


def is_lone_name(answer: LineUp) -> bool:
    return [type(edit) for edit in answer.edits] == [Join]


def tried(now: Context, progress: Progress, answer: LineUp) -> TriedAnswer:
    """What can be done of an answer is done. A drink that is refused is asked for again."""
    edits, refusals, to_ask_again = [], [], set[SetupTopic]()
    for edit in _edits(answer, progress):
        try:
            progress = progress.after(now, edit)
            edits.append(edit)
        except BattleshotsError as refusal:
            refusals.append(str(refusal))
            if isinstance(edit, Fill):
                to_ask_again.add("pour")
    return TriedAnswer(progress.asking(*to_ask_again), tuple(edits), tuple(dict.fromkeys(refusals)))


def _edits(answer: LineUp, progress: Progress) -> Iterator[PlanEdit]:
    joins = [edit for edit in answer.edits if isinstance(edit, Join)]
    leaves = [edit for edit in answer.edits if isinstance(edit, Leave)]
    is_a_swap = len(joins) == len(leaves) == 1  # "it's Jen, not Jan"
    if is_a_swap:
        yield RenamePerson(leaves[0].person, joins[0].text)
    for edit in answer.edits:
        if isinstance(edit, line_up.NoDrinking):
            yield from _without_drink(answer, progress)
        elif isinstance(edit, line_up.Players) and _are_the_others(edit, progress):
            yield from (Join(None, "+".join(side)) for side in edit.sides)
        elif not (is_a_swap and isinstance(edit, Join | Leave)):
            yield edit


def _without_drink(answer: LineUp, progress: Progress) -> Iterator[PlanEdit]:
    games = [edit.names for edit in answer.edits if isinstance(edit, line_up.RulesEdit)]
    if not games and "rules" in progress.unanswered:
        yield ChooseRules((_FAMILY_GAME,))
    elif _FAMILY_GAME not in games[0] if games else progress.form.plan.rules.drinking:
        yield Fill(None, None, WATER)


def _are_the_others(players: line_up.Players, progress: Progress) -> bool:
    """After "Who else?", a list adds to the one name so far, unless it starts again."""
    listed = {person for side in players.sides for person in side}
    return progress.awaits_others and listed.isdisjoint((*progress.form.named, line_up.SPEAKER))
