"""How a command is taken: how sure of it the referee must be, and where it is offered."""

import math
from dataclasses import dataclass
from typing import ClassVar

from assistant.language.meanings.said import Said


@dataclass(frozen=True)
class Terms:
    """Every command holds during a pause."""

    least_probability: float = 0.6
    drastic: bool = False
    """Unless it was clearly heard, the table is asked first, with the line confirm_<kind>."""
    undoable: bool = False
    asks_who_from: float = math.inf
    """The referee cannot tell who "I" is. With this many people present, it asks."""
    during_setup: bool = False
    in_solo: bool = True
    in_family_game: bool = True


class Request(Said):
    terms: ClassVar[Terms] = Terms()
