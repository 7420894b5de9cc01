"""Says which players and ships have names that the recogniser cannot write."""

from collections.abc import Iterable

from assistant.app.session import Session
from assistant.hearing.engine import Engine
from assistant.language.words import words_of
from assistant.wording import load_phrasebook


def warning_about(names: Iterable[str], engine: Engine) -> str | None:
    if not (unknown := [name for name in names if engine.unknown_words(words_of(name))]):
        return None
    book = load_phrasebook()
    return book.text("names_unknown", names=book.listed(unknown))


class UnknownNames:
    """Shows the warning once for each name, as people join and rules change."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._checked: set[str] = set()

    def tell(self, session: Session, now_s: float) -> None:
        with session.despite_faults():
            table = session.grammar.vocabulary
            new = [name for name in (*table.names, *table.ships) if name not in self._checked]
            self._checked.update(new)
            if warning := warning_about(new, self._engine):
                session.notice(warning, now_s, aloud=False)
