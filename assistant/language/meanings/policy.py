"""How a command is taken: how sure of it the referee must be, and where it is offered."""

import math
from dataclasses import dataclass
from typing import ClassVar, Self

from assistant import thresholds
from assistant.language.meanings.base import BaseMeaning


@dataclass(frozen=True)
class Policy:
    """Every command holds during a pause."""

    least_probability: float = thresholds.REQUEST
    drastic: bool = False
    """Unless it was clearly heard in the grammar's own words, the table is asked first."""
    undoable: bool = False
    asks_who_from: float = math.inf
    """The referee cannot tell who "I" is. With this many people present, it asks."""
    during_setup: bool = False
    in_solo: bool = True
    in_family_game: bool = True


class Request(BaseMeaning):
    policy: ClassVar[Policy] = Policy()

    def about(self, person: str) -> Self:
        """For one that asks who, and so has a person."""
        return type(self)(**vars(self) | {"person": person})
