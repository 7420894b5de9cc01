"""Turns the options of a command into the plan of an evening."""

import random
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace

from assistant.errors import BattleshotsError
from assistant.evening import names
from assistant.evening.commands.notes import shortfall
from assistant.evening.pacing.pouring import Pourer
from assistant.evening.plan import SERIES, Plan
from assistant.evening.state import EveningState, Filling, Side
from assistant.game.fleet import Fleet
from assistant.game.rules import Rules
from assistant.language.grammar import Vocabulary
from assistant.language.meanings.game import Note
from assistant.language.utterances import LONGEST_LINE
from assistant.settings.rule_files import DEFAULT_GAME, load_rules
from assistant.settings.table_settings import load_preferences
from assistant.understanding.notes.layout import laid_out
from assistant.understanding.notes.reading import note_in
from assistant.understanding.pours import reading as pours
from assistant.wording import load_phrasebook, load_wordings


def plan_from(options: Namespace) -> Plan:
    rules = load_rules(options.rules or DEFAULT_GAME)
    given = options.players is not None
    sides = names.parse_sides(options.players) if given else names.default_sides(rules.teams)
    names.require_teams(rules, sides)
    if options.best_of is not None and options.best_of not in SERIES:
        raise BattleshotsError(
            f"--best-of takes an odd number from 1 to {SERIES[-1]}, not {options.best_of}."
        )
    plan = Plan(
        rules,
        sides,
        first_side=None if options.first is None else names.side_called(options.first, sides),
        best_of=options.best_of,
        contest=options.contest or "bracket",
        fillings=_fillings(options.pour, rules, sides) if options.pour else (),
        seed=seed_from(options),
    )
    if options.fleet and not given:
        raise BattleshotsError("--fleet needs --players, to say whose fleet it is.")
    return replace(plan, fleets=fleets_given(options.fleet, plan))


def _fillings(text: str, rules: Rules, sides: tuple[Side, ...]) -> tuple[Filling, ...]:
    if rules.pour is None:
        raise BattleshotsError(f"{rules.title} is a family game, so --pour does not apply.")
    table = EveningState(rules, sides=sides)
    vocabulary = Vocabulary(ships=rules.ship_names, names=table.people)
    if len(text) > LONGEST_LINE or not (fills := pours.fills(text, load_wordings(), vocabulary)):
        examples = 'such as "cider" or "25 ml at 12%"'
        raise BattleshotsError(f"--pour takes a drink or a measure, {examples}, not {text[:40]!r}.")
    try:
        return Pourer(load_preferences(), load_phrasebook()).refilled(table, fills)
    except BattleshotsError as refusal:
        raise BattleshotsError(f"--pour: {refusal}") from None


def seed_from(options: Namespace) -> int:
    return random.randrange(2**32) if options.seed is None else int(options.seed) % 2**32


def fleets_given(notes: Sequence[str], plan: Plan) -> tuple[tuple[str, Fleet], ...]:
    """Each with somebody of its side. A note is secret, so no message quotes one."""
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
    spotter = load_wordings().spotter("notes", Vocabulary(rules.board, rules.ship_names))
    layout = laid_out(rules, Note(), note_in(words, spotter))
    if layout.fleet:
        return layout.fleet
    cause = shortfall(load_phrasebook(), rules, layout).text
    raise BattleshotsError(f"--fleet for {owner} cannot be sealed. {cause}")
