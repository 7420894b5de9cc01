"""The folder of saved evenings, and which of them is meant by "the last"."""

import time
from collections.abc import Callable, Iterator
from itertools import takewhile
from pathlib import Path

from assistant import places
from assistant.journal.reading import Damage, SavedEvening, read_bytes, read_evening

SUFFIX = ".jsonl"
ONE_EVENING_S = 12 * 3600

DamageReporter = Callable[[Path, Damage], object]
"""Is told of each evening that is read on the way."""

_OPENING_BYTES = 4_096
_BEGUN_MARK = b'{"type":"evening_begun"'
_SOLO_MARK = b'{"type":"opponent_seated"'


def evenings_folder() -> Path:
    return places.home() / "evenings"


def list_evenings() -> list[Path]:
    """Oldest first."""
    try:
        return sorted(evenings_folder().glob(f"*{SUFFIX}"), key=lambda path: path.name)
    except OSError:
        return []


def latest_evening(report: DamageReporter, *, solo: bool = False) -> SavedEvening | None:
    """The last one at a table, or against the admiral, that got as far as a first game."""
    return next(_newest_first(report, solo), None)


def evening_to_resume(report: DamageReporter, *, solo: bool = False) -> SavedEvening | None:
    """The last in which anything was played. Only if that is long over does an empty one count."""
    evenings = _newest_first(report, solo)
    latest = next(evenings, None)
    if latest is None or latest.was_played:
        return latest
    played = next((evening for evening in evenings if evening.was_played), latest)
    return played if played.is_unfinished or _is_tonights(played) else latest


def tonights_unfinished(report: DamageReporter) -> SavedEvening | None:
    """The last evening at a table in which anything was played, if it may still be going on."""
    tonights = takewhile(_is_tonights, _newest_first(report, solo=False))
    played = next((evening for evening in tonights if evening.was_played), None)
    return played if played and played.is_unfinished else None


def _is_tonights(evening: SavedEvening) -> bool:
    return time.time() - evening.last_unix_s < ONE_EVENING_S


def _newest_first(report: DamageReporter, solo: bool) -> Iterator[SavedEvening]:
    for path in reversed(list_evenings()):
        # The admiral sits down before an evening begins, so the other kind need not be read.
        opening = read_bytes(path, _OPENING_BYTES)
        if _BEGUN_MARK in opening and (_SOLO_MARK in opening) != solo:
            continue
        evening = read_evening(path)
        report(path, evening.damage)
        if evening.state.begun and bool(evening.state.opponent) == solo:
            yield evening
