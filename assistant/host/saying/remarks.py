"""Says what `evening.highlights` notices: at once or never, and only if nothing else is due."""

from collections import defaultdict
from dataclasses import replace

from assistant.evening import highlights
from assistant.evening.context import Context, Effects
from assistant.game.shots import Shot
from assistant.host.solo import admirals_side
from assistant.language.words import spelled


class Remarks:
    def __init__(self) -> None:
        # A corrected record can tell another story, and the table has heard the first.
        self._made: dict[int, list[highlights.Remark]] = defaultdict(list)

    def after(self, shot: Shot, now: Context) -> Effects:
        game = now.state.open_game
        is_own = shot.side == admirals_side(now.state)  # the admiral does not praise itself
        if not game or is_own or now.state.calls or game.record.shots[-1:] != (shot,):
            return
        made = self._made[game.number]
        remark = next((each for each in highlights.remarks(game.record) if each.shot == shot), None)
        if remark is None or len(made) >= highlights.MOST_REMARKS:
            return
        if any(other.topic == remark.topic or other.shot.id == shot.id for other in made):
            return
        made_last_game = any(other.topic == remark.topic for other in self._made[game.number - 1])
        if made_last_game and not remark.is_climax:
            return
        made.append(remark)
        dry = "_family" * (remark.topic == "last_each" and not game.record.rules.drinking)
        side, count = now.book.listed(game.seats[shot.side].people), spelled(remark.count)
        line = now.say(f"remark_{remark.topic}{dry}", side=side, count=count)
        yield replace(line, fleeting=True)
