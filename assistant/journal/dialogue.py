"""The open question, and those asked before, as a journal holds them.

Meanings are no part of the journal's format, so a question that no longer reads is simply closed.
"""

from contextlib import suppress
from typing import Any, get_type_hints

import msgspec

from assistant.language.meanings import TYPES, Meaning
from assistant.language.plain import is_plain
from assistant.language.questions import Asked, Dialogue, Question

_FOR_EVER_S = 1e9
"""JSON has no infinity."""


def fields_of(dialogue: Dialogue) -> dict[str, Any]:
    fields: dict[str, Any] = {"asked_before": sorted(dialogue.asked_before)}
    if asked := dialogue.asked:
        question = asked.question
        fields["asked_at"] = asked.at_s
        fields["question"] = vars(question) | {
            "replies": [[*map(_tagged, pair)] for pair in question.replies.items()],
            "presumed": [*map(_tagged, question.presumed)],
            "open_for_s": min(question.open_for_s, _FOR_EVER_S),
        }
    return fields


def dialogue_from(fields: Any) -> Dialogue:
    asked, before = None, frozenset[tuple[str, int]]()
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        before = msgspec.convert(fields["asked_before"], frozenset[tuple[str, int]])
        question = _question(dict(fields["question"]))
        asked = Asked(question, float(fields["asked_at"])) if is_plain(question.line.text) else None
    return Dialogue(asked, before)


def _question(fields: dict[str, Any]) -> Question:
    replies = {_meaning(*reply): _meaning(*meant) for reply, meant in fields.pop("replies")}
    presumed = tuple(_meaning(*each) for each in fields.pop("presumed"))
    types = get_type_hints(Question)
    rest = {name: msgspec.convert(value, types[name]) for name, value in fields.items()}
    return Question(replies=replies, presumed=presumed, **rest)


def _tagged(meaning: Meaning) -> tuple[str, Meaning]:
    return meaning.kind, meaning


def _meaning(kind: str, fields: object) -> Meaning:
    return msgspec.convert(fields, TYPES[kind])
