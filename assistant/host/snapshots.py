"""The parts of a snapshot that need the host: its clock, its open question and the admiral."""

import zlib
from collections.abc import Set
from dataclasses import replace

from assistant.evening import seals
from assistant.evening.context import Context
from assistant.evening.pacing import reminders
from assistant.evening.snapshot import WATER_ROUND_SHOWN_S, QuestionView, Snapshot, SoundcheckView
from assistant.evening.views import next_matches, snapshot_of
from assistant.game.odds import hit_odds
from assistant.host.choices import choices_of
from assistant.host.letter_words import words_for
from assistant.host.seating import answered_sides
from assistant.host.setup.dialogue import Setup
from assistant.language.questions import Asked


def snapshot_at(
    now: Context, setup: Setup | None, asked: Asked | None, in_words: Set[str]
) -> Snapshot:
    state = setup.state_so_far(now.state) if setup else now.state
    snapshot = snapshot_of(state)
    record, water_s = snapshot.record, reminders.last_water_s(state)
    game = now.state.open_game
    hinting = game and snapshot.hints
    is_fresh = water_s is not None and now.at_s - water_s < WATER_ROUND_SHOWN_S
    one, other = (
        replace(side, in_words=now.book.in_nato or side.caller in in_words)
        for side in snapshot.sides
    )
    check = setup.soundcheck if setup else None
    return replace(
        snapshot,
        sides=(one, other),
        letter_words=words_for(now.book, record.rules),
        soundcheck=SoundcheckView(check.person, tuple(check.read)) if check else None,
        phase="setup" if setup else snapshot.phase,
        now_s=now.at_s,
        answered_sides=answered_sides(state, game) if game else frozenset(),
        next_matches=next_matches(now),
        water_due_s=reminders.water_due_s(now),
        water_round_s=water_s if is_fresh and state.drinking else None,
        odds=tuple(hit_odds(record, snapshot.turn.side).items()) if hinting else (),
        question=_question(now, setup, asked),
        table=replace(
            snapshot.table,
            opener=setup.offered.opener if setup else None,
            drinks=tuple(now.preferences.drinks.items()),
            admiral=seals.ADMIRAL_SIDE if state.opponent else None,
        ),
    )


def _question(now: Context, setup: Setup | None, asked: Asked | None) -> QuestionView | None:
    if asked:
        question = asked.question
        choices = tuple(choices_of(now.book, question, now.state))
        key = _key(asked.at_s, question.shot_id, question.line.text)
        return QuestionView(key, question.line.text, choices, question.shot_id)
    if setup and setup.asked:
        return QuestionView(_key(setup.asked), setup.asked, tuple(setup.choices(now.book)))
    return None


def _key(*parts: object) -> int:
    return zlib.crc32(ascii(parts).encode())
