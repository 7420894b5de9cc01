"""What can be meant, as frozen types. The union that a type is listed in says who handles it."""

from collections.abc import Mapping
from typing import get_args

from assistant.language.meanings.commands import Command
from assistant.language.meanings.first_aid import FirstAid
from assistant.language.meanings.game import Correction, NotePart, Query, Recall
from assistant.language.meanings.moves import Move, WholeSalvo
from assistant.language.meanings.replies import AnyReply

Meaning = Move | WholeSalvo | Correction | Query | Recall | NotePart | Command | FirstAid | AnyReply
Meanings = tuple[Meaning, ...]

TYPES: Mapping[str, type[Meaning]] = {
    kind: each for each in get_args(Meaning) for kind in each.kinds
}
"""By their keys in grammars/."""
