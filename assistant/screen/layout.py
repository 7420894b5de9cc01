"""Lays a snapshot out as the lines of one screen, as large as the window allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rich.console import Console
from rich.text import Text

from assistant.evening.snapshot import MatchView, QueueView, Snapshot
from assistant.game.wrecks import losses
from assistant.screen import sprites
from assistant.screen.grid import CELLS, Grid
from assistant.screen.text import centred, fitted, printable, spread

METER_STEPS = 10

_GUTTER_COLUMNS = 3
_NARROWEST_PANEL = 36
_TALLY_ROWS = 3
_SAID_ROWS = 2
_ALERT_PAGE_S = 8
_PHASES = {
    "setup": "Setting up",
    "paused": "PAUSED",
    "between": "Between games",
    "over": "Finished",
}
_ROUNDS = {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}
"""By their number of matches."""
_RESULT_STYLES = {"hit": "color(208)", "sunk": "color(203)", "mine": "color(213)"}


@dataclass(frozen=True)
class Invitation:
    """Where the scoreboard is."""

    url: str
    qr_code: tuple[tuple[bool, ...], ...] = ()
    """Rows of modules, true where dark. Empty unless the scoreboard is shared."""


@dataclass(frozen=True)
class ScreenLayout:
    console: Console
    columns: int
    rows: int
    invitation: Invitation | None = None

    def lines(self, snapshot: Snapshot) -> list[Text]:
        """Exactly `rows` lines. What was said has first claim on them: it may be a question."""
        if snapshot.alert:
            return self._filled(self._alert(snapshot), self.rows)
        top = [self._heading(snapshot)]
        if self.invitation:
            top.append(self._text(f"Scoreboard: {self.invitation.url}", "dim"))
            top[-1].pad_left(1)
        said = self._wrapped(snapshot.said, "bold", self.columns - 2)
        said = [Text()] * (_SAID_ROWS - len(said)) + said
        bottom = [centred(line, self.columns) for line in said]
        room = self.rows - len(top) - len(bottom)
        middle = self._qr_code(snapshot)
        if len(middle) > room and (both := self._beside(middle, snapshot, self.rows - len(top))):
            return self._filled(top + both, self.rows)
        middle = [centred(row, self.columns) for row in middle]
        if not 0 < len(middle) <= room:
            contest = self._contest(snapshot)[:room]
            middle = contest + self._table(snapshot, room - len(contest))
        gap = [Text()] * ((room - len(middle)) // 2)
        return self._filled([*top, *gap, *middle, *gap, *bottom], self.rows)

    def status(self, snapshot: Snapshot, level: int | None) -> Text:
        """The microphone, in steps of `METER_STEPS`, and what became of the last thing heard."""
        line = Text(" ")
        if snapshot.recording:
            line.append(" RECORDING ", "bold reverse red").append(" ")
        if level is not None:
            full, empty = "#-" if self._plain else "█░"
            line.append("Mic ")
            line.append(full * level, "green" if level < METER_STEPS else "red")
            line.append(empty * (METER_STEPS - level) + "  ", "dim")
        if snapshot.heard:
            outcome = self._text(f": {snapshot.outcome}" if snapshot.outcome else "")
            heard = self._text(snapshot.heard, "bold")
            heard.truncate(
                max(self.columns - line.cell_len - outcome.cell_len - 9, 12), overflow="crop"
            )
            line = Text.assemble(line, 'Heard "', heard, '"', outcome)
        return fitted(line, self.columns)

    def _heading(self, snapshot: Snapshot) -> Text:
        parts = [snapshot.record.rules.title, snapshot.heading]
        if snapshot.best_of > 1:
            parts.append(f"best of {snapshot.best_of}")
        if snapshot.water_round_s is not None:
            bar = f" WATER ROUND | {' | '.join(parts)}"
            return self._text(f"{bar:<{self.columns}}", "bold reverse color(117) on color(16)")
        if (minutes := snapshot.water_in_minutes) is not None:
            parts.append(f"water in {minutes} min" if minutes > 0 else "water round due")
        phase = self._text(_PHASES.get(snapshot.phase, ""), "bold reverse")
        phase.pad(1 if phase else 0)
        return spread(Text(" ") + self._text(" | ".join(parts)), phase, self.columns)

    def _qr_code(self, snapshot: Snapshot) -> list[Text]:
        """It has the grids' place until the evening's first call, while they are empty anyway."""
        begun = snapshot.game > 1 or snapshot.record.shots or snapshot.calls
        if begun or self._plain or not self.invitation or not self.invitation.qr_code:
            return []
        light = [[not dark for dark in row] for row in self.invitation.qr_code]
        rows = sprites.half_blocks(light + [light[0]] * (len(light) % 2))
        return [Text.assemble((row, "color(231) on color(16)")) for row in rows]

    def _beside(self, code: list[Text], snapshot: Snapshot, room: int) -> list[Text]:
        """A small window has no room for a long question under the QR code."""
        if not code:
            return []
        width = self.columns - code[0].cell_len - 2 * _GUTTER_COLUMNS
        said = self._wrapped(snapshot.said, "bold", width)
        if not len(said) <= len(code) <= room:
            return []
        gutter = " " * _GUTTER_COLUMNS
        pairs = zip_longest(code, said, fillvalue=Text())
        return [Text.assemble(" ", row, gutter, words) for row, words in pairs]

    def _contest(self, snapshot: Snapshot) -> list[Text]:
        """The queue, or each round that has a pairing, except while a game needs the room."""
        under_way = snapshot.phase in ("playing", "paused") and snapshot.record.shots
        if under_way or snapshot.phase == "setup":
            return []
        lines = []
        for number, matches in enumerate(snapshot.bracket, 1):
            name = _ROUNDS.get(len(matches), f"Round {number}")
            if pairings := [_pairing(match) for match in matches if any(match.sides)]:
                lines += self._wrapped(f"{name}: {' | '.join(pairings)}", "", self.columns - 2)
        if snapshot.third_place and any(snapshot.third_place.sides):
            third = f"Third place: {_pairing(snapshot.third_place)}"
            lines += self._wrapped(third, "", self.columns - 2)
        if snapshot.queue:
            one, other, *waiting = map(_place, snapshot.queue)
            queue = " | ".join((f"{one} v {other}", *waiting))
            lines += self._wrapped(f"Winner stays on: {queue}", "", self.columns - 2)
        return [Text(" ") + line for line in lines]

    def _table(self, snapshot: Snapshot, room: int) -> list[Text]:
        """Both sides, then the last call in big letters if there are rows left for it."""
        if snapshot.phase == "setup":
            return self._soundcheck(snapshot)[:room]
        half = (self.columns - _GUTTER_COLUMNS) // 2
        grid = self._largest_grid(snapshot, half, room - 1 - _TALLY_ROWS)
        width = min(max(grid.size[0], _NARROWEST_PANEL), half) if grid else half
        tally_rows = min(room - 1 - grid.size[1], _TALLY_ROWS) if grid else _TALLY_ROWS
        left, right = (self._panel(snapshot, side, grid, width, tally_rows) for side in (0, 1))
        gutter = " " * max((self.columns - 2 * width) // 3, _GUTTER_COLUMNS)
        lines = [
            centred(Text.assemble(fitted(one, width), gutter, fitted(other, width)), self.columns)
            for one, other in zip(left, right, strict=True)
        ]
        if room - len(lines) >= sprites.BANNER_ROWS:
            lines += self._banner(_last_call(snapshot))
        return lines if len(lines) <= room else []

    def _largest_grid(self, snapshot: Snapshot, columns: int, rows: int) -> Grid | None:
        """The letters' words are shown where they fit.

        Once they are in use, squares shrink for them, and they may take a row from the tallies.
        """
        grids = [Grid(snapshot, c, words, self._plain) for c in CELLS for words in (True, False)]
        if any(side.in_words for side in snapshot.sides):
            grids.sort(key=lambda grid: not grid.with_words)
            rows += 1
        return next((g for g in grids if g.size[0] <= columns and g.size[1] <= rows), None)

    def _soundcheck(self, snapshot: Snapshot) -> list[Text]:
        if not (check := snapshot.soundcheck):
            return []
        letters = snapshot.record.rules.board.letters
        return self._banner([(f"{e} ", "green" if e in check.read else "") for e in letters])

    def _panel(
        self, snapshot: Snapshot, side: int, grid: Grid | None, width: int, tally_rows: int
    ) -> list[Text]:
        tallies = self._tallies(snapshot, side, width, tally_rows)
        below = [*(grid.lines(side) if grid else ()), *tallies]
        return [self._title(snapshot, side, width), *(centred(line, width) for line in below)]

    def _tallies(self, snapshot: Snapshot, side: int, width: int, room: int) -> list[Text]:
        """The ships that this side has left to sink, their names if there is room, and glasses."""
        fates = losses(snapshot.record, 1 - side)
        whole, broken = "#." if self._plain else "■·"
        hulls = " ".join((broken if sinking else whole) * ship.length for ship, sinking in fates)
        ships = Text.assemble((f"{snapshot.record.ships_left(1 - side)} to sink  ", "bold"), hulls)
        counts = ", ".join(f"{name} {count}" for name, count in snapshot.sides[side].glasses)
        glasses = [self._text(f"Glasses: {counts}")] if counts else []
        afloat = ", ".join(ship.name for ship, sinking in fates if not sinking)
        names, rows = self._wrapped(afloat, "dim", width), room - 1 - len(glasses)
        names = names if len(names) <= rows else []
        return [ships, *names, *[Text()] * (rows - len(names)), *glasses]

    def _title(self, snapshot: Snapshot, side: int, width: int) -> Text:
        view, shots_left = snapshot.sides[side], snapshot.turn.shots_left
        firing = snapshot.firing_side == side
        note = "WINS" if snapshot.winner == side else ""
        if firing:
            note = f"{view.caller} calls" if view.caller != view.name else "TO CALL"
            note += f" x{shots_left}" if shots_left > 1 else ""
            note = f"{' '.join(snapshot.calls)}?" if snapshot.calls else note
        if snapshot.best_of > 1:
            note += f" ({view.games_won} won)"
        marked = firing or snapshot.winner == side
        name = Text("> " if marked else "  ") + self._text(view.name)
        sealing = snapshot.sealing
        if sealing and sealing.game == snapshot.game and sealing.seats[side].sealed:
            name.append(" (sealed)")
        right = self._text(note)
        right.truncate(width // 2 + 2, overflow="crop")
        title = spread(name, right + " ", width)
        title.stylize("bold reverse color(226) on color(16)" if marked else "bold")
        return title

    def _banner(self, parts: Sequence[tuple[str, str]]) -> list[Text]:
        """Words in big letters, each with its style."""
        pictures = [[(f"{row} ", style) for row in sprites.banner(words)] for words, style in parts]
        rows = (centred(Text.assemble(*row), self.columns) for row in zip(*pictures, strict=True))
        return [] if self._plain else list(rows)

    def _alert(self, snapshot: Snapshot) -> list[Text]:
        """The most urgent step stays. In a small window the others take turns below it."""
        first, _, rest = snapshot.alert.partition("\n")
        title = 'EMERGENCY. Say "false alarm" to play on.'
        top = [Text(f"{title:^{self.columns}}", "bold reverse red on bright_white")]
        top += self._step(first, "bold reverse")
        pages: list[list[Text]] = [[]]
        for step in (self._step(words, "bold") for words in rest.splitlines()):
            if pages[-1] and len(top) + len(pages[-1]) + len(step) > self.rows:
                pages.append([])
            pages[-1] += step
        return top + pages[alert_page(snapshot) % len(pages)]

    def _step(self, words: str, style: str) -> list[Text]:
        lines = self._wrapped(words, style, self.columns - 2)
        return [Text("  " if row else "- ") + line for row, line in enumerate(lines)]

    def _filled(self, lines: list[Text], rows: int) -> list[Text]:
        return [fitted(line, self.columns) for line in [*lines, *[Text()] * rows][:rows]]

    def _wrapped(self, words: str, style: str, columns: int) -> list[Text]:
        paragraphs = (self._text(paragraph, style) for paragraph in words.splitlines())
        return [line for text in paragraphs for line in text.wrap(self.console, max(columns, 1))]

    def _text(self, words: str, style: str = "") -> Text:
        return Text.assemble((printable(words, self.console.encoding), style))

    @property
    def _plain(self) -> bool:
        return not self.console.encoding.startswith("utf")


def _last_call(snapshot: Snapshot) -> list[tuple[str, str]]:
    if snapshot.calls:
        return [(f"{snapshot.calls[-1]}?", "color(178)")]
    if not snapshot.record.shots:
        return [(" ", "")]  # so that the grids do not jump at the first call
    shot = snapshot.record.shots[-1]
    result = shot.result or "?"
    return [(f"{shot.square or '?'} {result.upper()}", _RESULT_STYLES.get(result, ""))]


def _place(place: QueueView) -> str:
    return f"{place.name} ({place.wins} won)" if place.wins else place.name


def _pairing(match: MatchView) -> str:
    if match.winner is None:
        return " v ".join(side or "?" for side in match.sides)
    loser = next((side for side in match.sides if side != match.winner), None)
    return f"{match.winner} beat {loser}" if loser else f"{match.winner} (bye)"


def alert_page(snapshot: Snapshot) -> int:
    """It counts up for as long as an alert is shown."""
    return int(snapshot.now_s // _ALERT_PAGE_S) if snapshot.alert else 0
