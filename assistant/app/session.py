"""One run of an evening. Every step is journalled, then spoken, printed and shown."""

import math
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from queue import SimpleQueue

from assistant import places
from assistant.app.events import Output, summary_of
from assistant.app.faults import FaultLog
from assistant.app.goodnight_recap import recap_path, write_recap
from assistant.errors import BattleshotsError
from assistant.evening.changes import GoodnightSaid
from assistant.evening.snapshot import Snapshot
from assistant.evening.state import EveningState
from assistant.host.draft import Step
from assistant.host.host import Host
from assistant.host.taps import Tap, TapJudge, TapVerdict
from assistant.journal.writing import Journal
from assistant.language.grammar import Grammar
from assistant.language.lines import Line
from assistant.language.utterances import Utterance
from assistant.settings import remembered
from assistant.understanding.parsing import parses
from assistant.wording import load_phrasebook

_REST_AFTER_FAULT_S = 20.0
"""A fault may come back on every tick, or with every block of sound."""


@dataclass(frozen=True)
class Reply:
    lines: tuple[Line, ...] = ()
    drop_stale: bool = False
    failed: bool = False
    """A fault of ours cost this step."""


class Session:
    """Times are seconds of this run's input. A resumed evening's own clock is `resumed_s` ahead."""

    def __init__(
        self,
        host: Host,
        journal: Journal | None,
        output: Output,
        *,
        resumed_s: float = 0.0,
        started: datetime | None = None,
        notices: Iterable[str] = (),
    ) -> None:
        """`notices` are told to the table at the start. With no `journal`, nothing is kept."""
        self.output, self.notices = output, list(notices)
        self.replacement: Callable[[], Session | None] = lambda: None
        """Asked after each step: an earlier evening that the table has chosen to go on with."""
        self.announce: Callable[[Reply], None] = lambda _: None
        """Has each reply before the screens do, so that no sound waits for a picture."""
        self.wake: Callable[[], object] = lambda: None
        """Called, from any thread, when a tap is waiting."""
        self.line_entered: Callable[[], None] = lambda: None
        """Called for each typed line, before it is read."""
        self.level_dbfs: float | None = None
        """Views read it when they draw, so that a meter needs no snapshot of its own."""
        self._taps: SimpleQueue[tuple[Tap, Future[TapVerdict]]] = SimpleQueue()
        self._views: list[Callable[[Snapshot], None]] = []
        self._now_s = 0.0
        self._running = False
        self._faults = FaultLog(places.home() / "faults.log" if journal else None)
        self._tick_failed_s = self._hearing_failed_s = -math.inf
        self._take_up(host, journal, resumed_s, started or datetime.now().astimezone())

    def _take_up(
        self, host: Host, journal: Journal | None, resumed_s: float, started: datetime
    ) -> None:
        self.host, self.journal, self._resumed_s, self.started = host, journal, resumed_s, started
        self._judge = TapJudge(host)
        self._dialogue = host.dialogue
        """As the journal has it."""
        ended = (host.state.with_extra_glasses(g) for g in host.state.games if g.ending)
        self._summarised = {game.number: summary_of(game) for game in ended}

    @property
    def grammar(self) -> Grammar:
        return self.host.grammar

    def add_view(self, show: Callable[[Snapshot], None]) -> None:
        """`show` is called after every step, and must return at once."""
        self._views.append(show)
        if self._running:
            show(self.host.snapshot())

    def start(self, now_s: float) -> Reply:
        self._running = True
        told = [line for text in self.notices for line in self.notice(text, now_s).lines]
        talk_less = bool(self.journal) and remembered.talks_less()
        delivery = remembered.delivery() if self.journal else None
        reply = self._run(partial(self.host.start, talk_less=talk_less, delivery=delivery), now_s)
        return replace(reply, lines=(*told, *reply.lines))

    def hear(self, utterance: Utterance, now_s: float) -> Reply:
        return self._run(partial(self._heard, utterance), now_s, awaited=bool(utterance.readings))

    def hearing_failed(self, error: Exception, now_s: float) -> Reply:
        """The recogniser has lost whatever was being said."""
        is_due = now_s - self._hearing_failed_s >= _REST_AFTER_FAULT_S
        self._report(error, now_s, always=is_due)
        if not is_due:
            return Reply()
        self._hearing_failed_s = now_s
        return self.notice(load_phrasebook().text("fault_missed"), now_s)

    def type(self, text: str, now_s: float) -> Reply:
        self.line_entered()
        if not text.strip() and not self.host.setting_up:
            return Reply()
        return self._run(partial(self._heard, Utterance.of_line(text, now_s)), now_s, awaited=True)

    def type_at(self, text: str, now_s: float) -> None:
        """A script's line, after a silence. A call ends it, so a reminder waits for the answer."""
        with self.despite_faults():
            said = (meaning for parse in parses(text, self.grammar) for meaning in parse)
            self.tick(now_s, may_remind=not any("square" in meaning.slots for meaning in said))
        if text:
            self.type(text, now_s)

    def submit(self, tap: Tap) -> Future[TapVerdict]:
        """From any thread. The loop that owns the session calls `take_taps`."""
        verdict = Future[TapVerdict]()
        self._taps.put((tap, verdict))
        self.wake()
        return verdict

    def take_taps(self, now_s: float) -> list[Reply]:
        replies = []
        for _ in range(self._taps.qsize()):
            tap, verdict = self._taps.get()
            replies.append(reply := self._run(partial(self._judge.take, tap), now_s, awaited=True))
            refusal = reply.failed and TapVerdict(load_phrasebook().text("fault_missed"))
            verdict.set_result(refusal or self._judge.verdict)
        return replies

    def tick(self, now_s: float, may_remind: bool = True) -> Reply:
        if now_s - self._tick_failed_s < _REST_AFTER_FAULT_S:
            return Reply()
        if (reply := self._run(lambda at_s: self.host.tick(at_s, may_remind), now_s)).failed:
            self._tick_failed_s = now_s
        return reply

    def notice(self, text: str, now_s: float, aloud: bool = True) -> Reply:
        return self._run(lambda at_s: self.host.notice(text, at_s, aloud), now_s)

    def close(self) -> None:
        """Settles a held win, and prints the summary of a game in progress."""
        with _uninterrupted():
            if self._running:
                self._running = False
                self._run(self.host.finish, self._now_s)
                if game := self.host.state.open_game:
                    self.output.summary(self.host.state.with_extra_glasses(game))
            if (journal := self.journal) and not journal.closed:
                journal.close()
                if count := journal.unsaved_steps:
                    blanks = {"count": count, "cause": journal.fault, "path": journal.path}
                    self.output.fault(load_phrasebook().text("saving_lost", **blanks), self._now_s)

    @contextmanager
    def despite_faults(self) -> Iterator[None]:
        """For work that changes nothing in the evening, such as drawing it."""
        try:
            yield
        except BattleshotsError:
            raise
        except Exception as error:
            self._report(error, self._now_s, always=False)

    def _heard(self, utterance: Utterance, at_s: float) -> Step:
        start_s, end_s = utterance.start_s + self._resumed_s, utterance.end_s + self._resumed_s
        return self.host.hear(replace(utterance, start_s=start_s, end_s=end_s), at_s)

    def _run(self, decide: Callable[[float], Step], now_s: float, awaited: bool = False) -> Reply:
        """A step is `awaited` if somebody is waiting for its answer."""
        with _uninterrupted():
            self._now_s = now_s
            before, dialogue, at_s = self.host.history, self.host.dialogue, now_s + self._resumed_s
            was_saving = not (self.journal and self.journal.fault)
            try:
                step = decide(at_s)
                if earlier := self.replacement():
                    return self._go_on_with(earlier, now_s)
                self._save(step, before.state, at_s)
            except Exception as error:
                is_told = self._report(error, now_s, always=awaited)
                with self.despite_faults():
                    self.host.abandon_step(before, at_s)
                    self.host.dialogue = dialogue
                key = "fault_missed" if awaited else "fault_passed"
                lines = self._told(key, at_s) if is_told else ()
                return self._publish(Reply(lines, failed=True), now_s)
            lines = step.lines
            with self.despite_faults():
                lines = (*self._recapped(step, at_s), *self._news_of_saving(was_saving, at_s))
            return self._publish(Reply(lines, step.drop_stale), now_s, bool(step.changes))

    def _go_on_with(self, earlier: "Session", now_s: float) -> Reply:
        """The input and the screens stay, so phones need not scan again."""
        if self.journal:
            self.journal.close()
        earlier.host.alphabet = self.host.alphabet
        self.notices, self.replacement = earlier.notices, earlier.replacement
        self._take_up(earlier.host, earlier.journal, earlier._resumed_s - now_s, earlier.started)
        self.announce(Reply(drop_stale=True))
        return self.start(now_s)

    def _report(self, error: Exception, now_s: float, always: bool) -> bool:
        """Whether it was reported: the first time that it happens, or `always`."""
        if is_reported := self._faults.add(error) or always:
            self.output.fault(self._faults.describe(error), now_s)
        return is_reported

    def _told(self, key: str, at_s: float, aloud: bool = True, **blanks: str) -> tuple[Line, ...]:
        with self.despite_faults():
            return self.host.notice(load_phrasebook().text(key, **blanks), at_s, aloud).lines
        return ()

    def _save(self, step: Step, before: EveningState, at_s: float) -> None:
        if not self.journal:
            return
        remembered.note_changes(before, self.host.state)
        # What is asked as the input ends has no one to answer it.
        dialogue = self.host.dialogue if self._running and self.host.state.begun else self._dialogue
        if step.changes or dialogue != self._dialogue:
            self.journal.append(
                step.changes, at_s, None if dialogue == self._dialogue else dialogue
            )
            self._dialogue = dialogue

    def _news_of_saving(self, was_saving: bool, at_s: float) -> tuple[Line, ...]:
        cause = self.journal.fault if self.journal else None
        if was_saving == (cause is None):
            return ()
        return self._told("saving_failed" if cause else "saving_again", at_s, cause=cause or "")

    def _recapped(self, step: Step, at_s: float) -> tuple[Line, ...]:
        """From goodnight on, each change rewrites the recap. Gives the lines that then hold."""
        state = self.host.state
        is_due = self.journal and step.changes and state.begun and state.said_goodnight
        cause = write_recap(state, self.started) if is_due else None
        if cause is None:
            return step.lines
        book, aloud = load_phrasebook(), GoodnightSaid() in step.changes
        untrue = book.text("night_recap"), book.text("night_recap_at", path=recap_path())
        kept = (line for line in step.lines if line.text not in untrue)
        return (*kept, *self._told("night_recap_failed", at_s, aloud, cause=cause))

    def _publish(self, reply: Reply, now_s: float, summarise: bool = False) -> Reply:
        with self.despite_faults():
            self.announce(reply)
        with self.despite_faults():
            game = self.host.state.last_game
            for line in reply.lines:
                self.output.say(line, now_s, game.names if game else ())
            if summarise:
                self._summarise()
        with self.despite_faults():
            if self._views:
                snapshot = self.host.snapshot()
                for show in self._views:
                    show(snapshot)
        return reply

    def _summarise(self) -> None:
        """Each game that has just ended, or whose ended record has been corrected."""
        for game in map(self.host.state.with_extra_glasses, self.host.state.games[-2:]):
            if game.ending is None:
                self._summarised.pop(game.number, None)
            elif (summary := summary_of(game)) != self._summarised.get(game.number):
                self._summarised[game.number] = summary
                self.output.summary(game)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits for the end of a step, so that the journal and the evening never part."""
    on_main_thread = threading.current_thread() is threading.main_thread()
    if not on_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    pressed: list[int] = []
    signal.signal(signal.SIGINT, lambda number, _frame: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if pressed:
        raise KeyboardInterrupt
