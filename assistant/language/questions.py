"""A question to the table, with the replies that settle it. The host keeps one open at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from assistant import thresholds
from assistant.language.lines import Line
from assistant.language.meanings import Meaning, Meanings
from assistant.language.meanings.game import Note
from assistant.language.meanings.moves import Agreed, Answer, No, Nope, Yes
from assistant.language.meanings.replies import Letter, Row

Replies = Mapping[Meaning, Meaning]
AskedBefore = set[tuple[str, int]]
"""What has been asked in one game, and is not asked twice: a topic, and a shot's id or 0."""


@dataclass(frozen=True)
class PartAnswered:
    """What the defender has said so far of a salvo."""

    hits: int
    """Below zero if what they said does not fit the calls."""
    named: tuple[tuple[str, Answer], ...] = ()


@dataclass(frozen=True)
class Question:
    line: Line
    replies: Replies = field(default_factory=dict)
    """What each reply stands for: after "Who's that?", "Ana" may stand for "Ana concedes"."""
    also_expecting: frozenset[str] = frozenset()
    """Kinds of reply to listen for, which the asker weighs for itself."""
    shot_id: int | None = None
    least_probability: float = thresholds.REPLY
    open_for_s: float = 15.0
    patient: bool = False
    """Whether it stays open while other things are said."""
    salvo: PartAnswered | None = None
    note: Note | None = None
    """What has been given so far of the fleet that it asks for."""
    presumed: Meanings = ()
    """The whole breath that it is about, where a reply stands for one meaning of several."""

    def meant_by(self, reply: Meaning) -> Meanings:
        return self.whole_breath(self.replies[reply])

    def whole_breath(self, meant: Meaning) -> Meanings:
        kinds = [each.kind for each in self.presumed]
        if meant.kind not in kinds:
            return (meant,)
        at = kinds.index(meant.kind)
        return (*self.presumed[:at], meant, *self.presumed[at + 1 :])

    @property
    def expecting(self) -> frozenset[str]:
        return self.also_expecting.union(reply.kind for reply in self.replies)


@dataclass(frozen=True)
class Asked:
    question: Question
    at_s: float


@dataclass(frozen=True)
class Dialogue:
    """Where the talk with the table stands. It is no part of the record, but outlasts a restart."""

    asked: Asked | None = None
    asked_before: frozenset[tuple[str, int]] = frozenset()
    """In the last game."""


def first_unasked_id(asked: AskedBefore) -> int:
    """A new shot must not be taken for one that was asked about, and then struck."""
    return max((shot_id + 1 for _, shot_id in asked), default=0)


def yes_or_no(yes: Meaning, no: Meaning) -> dict[Meaning, Meaning]:
    return {Yes(): yes, Agreed(): yes, No(): no, Nope("miss"): no}


def telling_apart(squares: Sequence[str]) -> dict[Meaning, str]:
    """The one word that picks each of two squares: its letter or its row, where those differ."""
    one, other = squares
    letters = {Letter(s[0]): s for s in squares if one[0] != other[0]}
    rows = {Row(s[1:]): s for s in squares if one[1:] != other[1:]}
    return dict((*letters.items(), *rows.items()))
