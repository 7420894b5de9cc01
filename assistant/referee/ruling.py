"""What the referee hands back after each step."""

from dataclasses import dataclass

from assistant.language.lines import Line


@dataclass(frozen=True)
class Ruling:
    lines: tuple[Line, ...] = ()
    drop_stale: bool = False
    """Lines not yet spoken describe a record that has since been corrected."""
    outcome: str = ""
    """What became of the utterance, for the screens."""
