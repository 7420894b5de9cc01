"""The recap that an evening leaves in the data folder at goodnight."""

from datetime import datetime
from pathlib import Path

from assistant import places
from assistant.evening.state import EveningState
from assistant.files import replace_file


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
