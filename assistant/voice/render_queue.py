"""Renders sentences into the cache, on one thread for each priority."""

import threading
from collections.abc import Sequence
from typing import get_args

from assistant import places
from assistant.voice.sentence_cache import SentenceCache
from assistant.voice.synthesiser import Priority, Synthesiser, VoiceError

_RETRY_S = 30.0


class RenderQueue:
    """No method but `close` blocks."""

    def __init__(self, synthesiser: Synthesiser) -> None:
        self.synthesiser = synthesiser
        self.cache = SentenceCache(places.cache() / "speech", synthesiser.cache_key)
        self.problems: dict[Priority, str | None] = dict.fromkeys(get_args(Priority))
        """Why the last render failed, if it did."""
        self._wanted: dict[Priority, list[str]] = {priority: [] for priority in self.problems}
        self._changed, self._closed = threading.Condition(), threading.Event()
        self._threads = [
            threading.Thread(target=self._work, args=[priority], name="voice", daemon=True)
            for priority in self._wanted
        ]
        for thread in self._threads:
            thread.start()

    def add(self, texts: Sequence[str], priority: Priority, instead: bool = False) -> None:
        """They are rendered in this order, before those that were waiting or instead of them."""
        with self._changed:
            waiting = () if instead else self._wanted[priority]
            self._wanted[priority] = list(dict.fromkeys([*texts, *waiting]))
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._closed.set()
            self._changed.notify_all()
        self.synthesiser.close()
        for thread in self._threads:
            thread.join(1)

    def _work(self, priority: Priority) -> None:
        while text := self._next(priority):
            try:
                if text not in self.cache:
                    self.cache.put(text, self.synthesiser.render(text, priority))
                    self.problems[priority] = None
            except VoiceError as error:
                self.problems[priority] = str(error)
                self._closed.wait(_RETRY_S)

    def _next(self, priority: Priority) -> str | None:
        with self._changed:
            self._changed.wait_for(lambda: self._wanted[priority] or self._closed.is_set())
            return None if self._closed.is_set() else self._wanted[priority].pop(0)
