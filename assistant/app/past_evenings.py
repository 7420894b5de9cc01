"""What an evening takes from those before it, and the recap that it leaves at goodnight."""

import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from assistant import places
from assistant.errors import BattleshotsError
from assistant.evening.rivals import Beaten, Rivalries
from assistant.evening.state import EveningState
from assistant.files import replace_file
from assistant.journal.folder import evenings_folder, list_evenings
from assistant.journal.summaries import opened_index

_PATIENCE_S = 1.5


def rivalries(but_for: Path | None = None) -> Rivalries:
    """A long history is indexed a little at each start. Until it all is, no score is given."""
    deadline, wins = time.monotonic() + _PATIENCE_S, list[Beaten]()
    if not (paths := [path for path in list_evenings() if path != but_for]):
        return Rivalries()
    with opened_index(evenings_folder()) as index:
        for path in paths:
            if time.monotonic() > deadline:
                return Rivalries()
            with suppress(BattleshotsError):  # `history` says what is wrong with it
                wins += index.summary(path).beaten
    return Rivalries(wins)


def recap_path() -> Path:
    return places.home() / "recap.html"


def write_recap(state: EveningState, started: datetime) -> str | None:
    """Gives the cause, if it cannot."""
    from assistant.web.recap import recap_view
    from assistant.web.recap_page import recap_page

    try:
        replace_file(recap_path(), recap_page(recap_view(state, started)).encode())
    except OSError as error:
        return error.strerror or str(error)
    return None
