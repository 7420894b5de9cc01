"""Carries out what `decide` made of a request: does it, asks first, or says why not."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import assert_never

from assistant.evening import announce, commands, forecast
from assistant.evening.commands import notes
from assistant.evening.context import Context, Cue, Effect, Effects
from assistant.host import questions, taking_back
from assistant.host.draft import Draft
from assistant.host.refereeing import Refereeing, outranks_pause
from assistant.language.lines import Line, ShotPart
from assistant.language.meanings import Meanings
from assistant.language.meanings import game as said
from assistant.language.meanings.commands import Command, NeverMind
from assistant.language.meanings.moves import Answer, Move
from assistant.language.meanings.replies import Unclear
from assistant.language.utterances import Utterance
from assistant.understanding.decision import Decision, decide
from assistant.understanding.situation import Situation

_MOST_LINES_QUOTED = 5


@dataclass(frozen=True)
class Requests:
    refereeing: Refereeing
    say_again: Callable[[Context], Effects]

    def handle(self, now: Context, heard: Utterance, situation: Situation) -> Effect | None:
        """None for moves and talk."""
        match decision := decide(heard, situation):
            case Decision.IGNORE:
                return None
            case Decision.PARDON:
                return _pardon(now, heard, situation)
            case Decision.PUT_OFF | Decision.LEAVE:
                return now.say(f"request_{decision.name.lower()}")
            case Decision.OBEY | Decision.CONFIRM:
                if rivals := questions.rivals(now, heard):
                    return questions.which_person(now, rivals, again=heard.confirmed)
                return self._all_of(now, heard, situation, decision is Decision.CONFIRM)
            case _:
                assert_never(decision)

    def _all_of(
        self, now: Context, heard: Utterance, situation: Situation, ask_first: bool
    ) -> Effect | None:
        """The requests of one breath stand or fall together."""
        meanings, state = _with_person(heard.readings[0].meanings, now), now.state
        asked_for = tuple(each for each in meanings if isinstance(each, Command))
        if state.opponent and not all(each.policy.in_solo for each in asked_for):
            return now.say("solo_just_us")
        if not all(commands.is_offered(each.policy, state) for each in asked_for):
            return now.say("not_in_this_game") if heard.addressed else None
        if lacking := next((each for each in asked_for if _lacks_person(each, now)), None):
            return replace(questions.who(now, lacking), presumed=meanings)

        fixes = [(each,) for each in meanings if isinstance(each, said.Correction | said.Undo)]
        if not fixes or len(meanings) == 1:
            whole = _meaning_only(heard, meanings) if asked_for else heard
            return self._carried_out(now, whole, situation, ask_first)

        def carry_out(part: Meanings, later: Context) -> Effects:
            if effect := self._carried_out(later, _meaning_only(heard, part), situation, ask_first):
                yield effect

        in_turn = [partial(carry_out, part) for part in (*fixes, asked_for) if part]
        if not ask_first:
            return lambda _: in_turn
        tried = Draft(now, None)
        tried.add(*in_turn)
        asked = (fragment for line in tried.lines for fragment in line.fragments)
        question = questions.confirming(Line("question", tuple(asked)), meanings)
        return lambda _: (self.refereeing.go_to_state, question)  # trying may have moved it on

    def _carried_out(
        self, now: Context, heard: Utterance, situation: Situation, ask_first: bool
    ) -> Effect | None:
        meanings, state = heard.readings[0].meanings, now.state
        is_playing = "paused" not in state.switches or outranks_pause(heard, state)
        match request := meanings[0]:
            case NeverMind() if state.open_game and state.calls and is_playing:
                only_declines = heard.confirmed or ask_first or situation.solo
                return partial(taking_back.never_mind, self.refereeing, only_declines)
            case _ if isinstance(request, Command):
                return self._commands(now, heard, ask_first)
            case said.Undo() | said.Redo():
                return self._taking_back(now, request, ask_first, is_playing)
            case said.Repeat():
                return self.say_again
            case said.Score() | said.WhoseTurn() if not (
                state.open_game or isinstance(request, said.ShipsLeft)
            ):
                return announce.standings if isinstance(request, said.Score) else announce.up_next
            case said.WhoNext() if is_playing:
                return self._who_is_next
            case _ if isinstance(request, said.NotePart):
                return partial(self._note, meanings)
            case _ if isinstance(request, said.Correction | said.Query):
                return partial(self.refereeing.hear, heard, situation.question, request, ask_first)
            case _ if isinstance(request, Move):
                about: ShotPart = "result" if isinstance(request, Answer) else "square"
                line = now.book.question(about, "ask_meant", meant=request)
                return questions.confirming(line, meanings)
        return None

    def _note(self, meanings: Meanings, now: Context) -> Effects:
        """A fleet that it seals is evidence in the game that is on."""
        yield from notes.hear(meanings, now)
        if now.state.open_game:
            yield self.refereeing.follow_state

    def _who_is_next(self, now: Context) -> Effects:
        yield self.refereeing.who_is_next
        yield from forecast.Forecast(now).following()

    def _taking_back(
        self, now: Context, request: said.Undo | said.Redo, ask_first: bool, is_playing: bool
    ) -> Effect:
        count = request.slots.get("number")
        if not is_playing and (count or not taking_back.undoes_command(now)):
            return now.say("resumed_paused")
        if ask_first:
            key = "confirm_undo_shots" if count else f"confirm_{request.kind}"
            return questions.confirming(now.say(key, "question", count=count), (request,))
        if isinstance(request, said.Redo):
            return partial(taking_back.redo, self.refereeing)
        if count is None:
            return partial(taking_back.undo, self.refereeing)
        return partial(taking_back.undo_shots, self.refereeing, count)

    def _commands(self, now: Context, heard: Utterance, ask_first: bool) -> Effect | None:
        asked_for = tuple(each for each in heard.readings[0].meanings if isinstance(each, Command))
        tried = Draft(now, None)
        tried.add(*(partial(commands.obey, command=each) for each in asked_for))
        if ask_first and tried.now.state != now.state:
            return questions.confirming(_stating_effect(now, asked_for, tried.lines), asked_for)
        is_moot = ask_first and not (heard.addressed or heard.readings[0].exact)
        is_undoable = any(each.policy.undoable for each in asked_for)
        return None if is_moot else partial(self._keep, tried, is_undoable)

    def _keep(self, tried: Draft, undoable: bool, now: Context) -> Effects:
        """A command is tried out first, since only one that changes something can be undone."""
        if undoable and tried.changes:
            yield now.history.undo_point()
        yield from tried.changes
        yield from tried.lines
        if tried.drop_stale:
            yield Cue.DROP_STALE
        switched_off = now.state.switches - tried.now.state.switches
        if "alert" in switched_off:
            yield Cue.CLOSE_QUESTION
        yield self.refereeing.follow_state
        if "paused" in switched_off and all(line.kind != "turn" for line in tried.lines):
            yield self.refereeing.who_is_next


def _stating_effect(now: Context, asked_for: Sequence[Command], lines: Sequence[Line]) -> Line:
    """What the referee would say once it was done, unless the command has a question of its own."""
    if len(asked_for) == 1 and (key := f"confirm_{asked_for[0].kind}") in now.book:
        return now.say(key, "question", **asked_for[0].slots)
    telling = [line for line in lines if line.kind in ("info", "winner") and not line.spare]
    quoted = (
        fragment for line in (telling or lines)[:_MOST_LINES_QUOTED] for fragment in line.fragments
    )
    opening, closing = map(now.book.fragments, ("confirm_opening", "confirm_closing"))
    return Line("question", (*opening, *quoted, *closing))


def _pardon(now: Context, heard: Utterance, situation: Situation) -> Line:
    likeliest = next((reading.meanings[0] for reading in heard.readings), None)
    unclear = likeliest if isinstance(likeliest, Unclear) else Unclear()
    why = "words" if unclear.why == "pour" and not situation.drinking else unclear.why
    line = now.say(f"pardon_{why}", person=unclear.person)
    return line if heard.addressed else line.shown_only


def _meaning_only(heard: Utterance, meanings: Meanings) -> Utterance:
    return replace(heard, readings=(replace(heard.readings[0], meanings=meanings),))


def _with_person(meanings: Meanings, now: Context) -> Meanings:
    """One name does for all: "Ben is on water and gives up". Nor can it be the admiral."""
    named = [each.slots["person"] for each in meanings if "person" in each.slots]
    known = [*named, *(now.state.people[:1] if now.state.opponent else ())]
    return tuple(
        each.about(known[0])
        if known and isinstance(each, Command) and _lacks_person(each, now)
        else each
        for each in meanings
    )


def _lacks_person(command: Command, now: Context) -> bool:
    is_own = command.slots.get("for_speaker")
    needs_one = is_own or len(now.state.people) >= command.policy.asks_who_from
    return bool(needs_one) and "person" not in command.slots
