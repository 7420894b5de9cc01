"""`--fleet`: notes that are sealed from the command line. No message quotes one."""

from collections.abc import Sequence

from assistant.errors import BattleshotsError
from assistant.evening import names
from assistant.evening.commands.notes import shortfall
from assistant.evening.plan import Plan
from assistant.game.fleet import Fleet
from assistant.language.grammar import Vocabulary
from assistant.language.meanings.game import Note
from assistant.language.utterances import LONGEST_LINE
from assistant.understanding.notes.layout import laid_out
from assistant.understanding.notes.reading import note_in
from assistant.wording import load_phrasebook, load_wordings


def fleets_given(notes: Sequence[str], plan: Plan) -> tuple[tuple[str, Fleet], ...]:
    """Each with somebody of its side."""
    fleets: dict[str, Fleet] = {}
    for text in notes:
        name, _, words = text.partition(":")
        try:
            side = plan.sides[names.side_called(name.strip(), plan.sides)]
        except BattleshotsError:
            example = f'"{plan.sides[0].name}: {plan.rules.fleet[0].name} A1 to ..."'
            raise BattleshotsError(f"--fleet starts with a player, as in {example}.") from None
        if side.people[0] in fleets:
            raise BattleshotsError(f"--fleet is given twice for {side.name}.")
        fleets[side.people[0]] = _fleet(words, plan, side.name)
    return tuple(fleets.items())


def _fleet(words: str, plan: Plan, owner: str) -> Fleet:
    if len(words) > LONGEST_LINE:
        raise BattleshotsError(f"--fleet for {owner} is longer than {LONGEST_LINE} characters.")
    rules = plan.rules
    note = note_in(
        words, load_wordings().spotter("notes", Vocabulary(rules.board, rules.ship_names))
    )
    layout = laid_out(rules, Note(), note)
    if layout.fleet:
        return layout.fleet
    cause = shortfall(load_phrasebook(), rules, layout).text
    raise BattleshotsError(f"--fleet for {owner} cannot be sealed. {cause}")
