"""Which of a step's lines are spoken, with what effect, and what "say again" repeats."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.evening.context import Context, Effects
from assistant.evening.state import EveningState
from assistant.host.seating import answered_sides
from assistant.language.lines import Line, SoundEffect

_WORTH_SAYING = ("repeat", "sunk", "question", "winner", "pacing")
_VITAL = ("winner", "pacing", "turn", "question")
_WORDS_BETWEEN_GAMES = 30
_WORDS_AT_GOODNIGHT = 50


class SpeechPolicy:
    def __init__(self) -> None:
        self.shown = ""
        """All that the last step with any lines said."""
        self._spoken: list[Line] = []
        self._words_after_shot = 0

    def voiced(
        self, lines: Sequence[Line], before: EveningState, state: EveningState, asked_for: bool
    ) -> tuple[Line, ...]:
        """`asked_for` lines are a reply to the table, which even "talk less" lets through."""
        # "Quiet" itself is acknowledged aloud, and nothing silences an emergency.
        silent = "quiet" in before.switches & state.switches and "alert" not in state.switches
        # Where the referee answers calls, its lines are the game.
        is_playing = bool(state.last_game and answered_sides(state, state.last_game))
        terse = "talk_less" in state.switches and not asked_for and not is_playing
        self.shown = " ".join(line.text for line in lines) or self.shown
        lines = self._rationed(lines, before, state)
        worth_repeating = [line for line in lines if (line.aloud or line.shot) and not line.beat_s]
        self._spoken = worth_repeating or self._spoken

        def as_voiced(line: Line) -> Line:
            muted = not line.urgent and (silent or (terse and line.kind not in _WORTH_SAYING))
            effect = _effect(line) if line.aloud and state.delivery.effects and not silent else None
            return replace(line, aloud=line.aloud and not muted, effect=effect)

        return tuple(map(as_voiced, lines))

    def again(self, now: Context) -> Effects:
        yield from (Line("info", line.fragments, urgent=line.urgent) for line in self._spoken)
        if not self._spoken:
            yield now.say("nothing_said")

    def _rationed(
        self, lines: Sequence[Line], before: EveningState, state: EveningState
    ) -> Sequence[Line]:
        """A win that was held back for a moment shares its ration with the shot that won."""
        has_shot, has_win = any(x.shot for x in lines), any(x.kind == "winner" for x in lines)
        if state.said_goodnight and not before.said_goodnight:
            return _within(_WORDS_AT_GOODNIGHT, lines)
        if has_win or len(state.reports) > len(before.reports):
            by_play = state.last_game and state.last_game.ending == "won" and not state.open_game
            spent = self._words_after_shot if by_play and not has_shot else 0
            return _within(_WORDS_BETWEEN_GAMES - spent, lines)
        if has_shot:
            self._words_after_shot = sum(_words(line) for line in lines if line.shot)
        return lines


def _within(words: int, lines: Sequence[Line]) -> list[Line]:
    """Vital lines are always spoken, and the rest as far as they fit. Otherwise they are shown."""
    kept = list(lines)
    ranked = sorted(enumerate(lines), key=lambda each: (not _is_vital(each[1]), each[1].spare))
    for position, line in ranked:
        if _words(line) <= words or _is_vital(line):
            words -= _words(line)
        else:
            kept[position] = line.shown_only
    return kept


def _is_vital(line: Line) -> bool:
    return line.kind in _VITAL or line.urgent or line.shot is not None


def _words(line: Line) -> int:
    """A square is two."""
    return sum(len(fragment.spoken.split()) for fragment in line.fragments) * line.aloud


def _effect(line: Line) -> SoundEffect | None:
    if line.shot and line.kind in ("result", "sunk"):
        return line.shot.result
    return line.effect or ("win" if line.kind == "winner" else None)
