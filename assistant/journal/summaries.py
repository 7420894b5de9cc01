"""What `history` says of each evening, kept in an index so that each is folded only once.

The index is a cache, and may be deleted. A summary is used only for the very bytes that it was
made from, so later damage is still found, whatever the file's date says.
"""

import hashlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import msgspec

from assistant.evening import results
from assistant.evening.rivals import Beaten
from assistant.files import replace_file
from assistant.journal.codec import FORMAT
from assistant.journal.reading import Damage, SavedEvening, read_bytes, read_evening


@dataclass(frozen=True)
class Summary:
    started: datetime
    title: str
    sides: tuple[str, ...]
    """Empty if the evening never began."""
    games: int
    wins: dict[str, int]
    champion: str | None
    by_bracket: bool
    """Whether the champion won a bracket, of which the games here may be only a part."""
    has_result: bool
    """Whether any match has a shot or a winner."""
    damage: Damage
    beaten: tuple[Beaten, ...]

    @classmethod
    def of(cls, evening: SavedEvening) -> "Summary":
        state, games = evening.state, results.played(evening.state)
        winner, wins = results.champion(state), results.wins(state)
        return cls(
            evening.started,
            state.rules.title,
            tuple(side.name for side in state.sides),
            len(games),
            Counter(win.winner.name for win in wins if win.game),
            winner.name if winner else None,
            any(c.kind == "bracket" and c.champion == winner for c in results.contests(state)),
            bool(results.results(state)),
            evening.damage,
            tuple((win.winner.name, win.loser.name) for win in wins),
        )


class SummaryIndex:
    def __init__(self, entries: dict[str, tuple[str, Summary]]) -> None:
        self.entries = entries
        """For each file's name, a digest of its bytes and their summary."""
        self._by_digest = dict(entries.values())

    def summary(self, path: Path) -> Summary:
        data = read_bytes(path)
        digest = hashlib.sha256(data).hexdigest()[:32]
        if digest not in self._by_digest:
            self._by_digest[digest] = Summary.of(read_evening(path, data))
        self.entries[path.name] = digest, self._by_digest[digest]
        return self._by_digest[digest]


@contextmanager
def opened_index(folder: Path) -> Iterator[SummaryIndex]:
    """Saved on leaving, without the evenings that are gone. If it cannot be, time alone is lost."""
    file, saved = folder / f"summaries-{FORMAT}.json", {}
    with suppress(OSError, ValueError):
        saved = msgspec.json.decode(file.read_bytes(), type=dict[str, tuple[str, Summary]])
    index = SummaryIndex(dict(saved))
    try:
        yield index
    finally:
        _save(index, file, saved)


def _save(index: SummaryIndex, file: Path, saved: object) -> None:
    with suppress(OSError, ValueError):
        present = {path.name for path in file.parent.iterdir()}
        for outdated in {*file.parent.glob("summaries-*.json")} - {file}:
            outdated.unlink()  # it holds names, which `forget` must be able to remove
        entries = {name: entry for name, entry in index.entries.items() if name in present}
        if entries != saved:
            replace_file(file, msgspec.json.encode(entries))
