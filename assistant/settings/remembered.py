"""What the table has told the referee that is remembered from one evening to the next.

A home that cannot be written forgets it. The journal has already told the table of that.
"""

from contextlib import suppress

import msgspec

from assistant import places
from assistant.evening.state import Delivery, EveningState
from assistant.files import replace_file

_DELIVERY, _TALK_LESS, _EMERGENCY_NUMBER = "delivery.json", "talk-less", "emergency-number"


def delivery() -> Delivery:
    with suppress(OSError, ValueError):
        saved = msgspec.json.decode((places.home() / _DELIVERY).read_bytes(), type=Delivery)
        if saved.is_possible:
            return saved
    return Delivery()


def talks_less() -> bool:
    with suppress(OSError):
        return (places.home() / _TALK_LESS).is_file()
    return False


def emergency_number() -> str | None:
    with suppress(OSError, ValueError):
        saved = (places.home() / _EMERGENCY_NUMBER).read_text("ascii").strip()
        if saved.isdecimal():
            return saved
    return None


def note_changes(before: EveningState, state: EveningState) -> None:
    if before.delivery != state.delivery:
        _keep(_DELIVERY, msgspec.json.encode(state.delivery))
    if "talk_less" in before.switches ^ state.switches:
        _keep(_TALK_LESS, b"" if "talk_less" in state.switches else None)
    if state.emergency_number and state.emergency_number != before.emergency_number:
        _keep(_EMERGENCY_NUMBER, state.emergency_number.encode())


def _keep(name: str, content: bytes | None) -> None:
    file = places.home() / name
    with suppress(OSError):
        if content is None:
            file.unlink()
        else:
            file.parent.mkdir(parents=True, exist_ok=True)
            replace_file(file, content)
