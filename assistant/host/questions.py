"""The host's own questions (who? which of two? really?), and what a reply to any question means."""

from collections.abc import Mapping
from dataclasses import replace

from assistant import thresholds
from assistant.evening.commands import is_offered
from assistant.evening.context import Context
from assistant.language.lines import Line
from assistant.language.meanings import Meaning, Meanings
from assistant.language.meanings.commands import Command, NeverMind
from assistant.language.meanings.game import AddShotAt
from assistant.language.meanings.moves import No, Nope
from assistant.language.meanings.replies import Choice, Person
from assistant.language.questions import Question
from assistant.language.utterances import Reading, Utterance, pooled
from assistant.referee.dialogue import consent_to


def as_reply(now: Context, question: Question, heard: Utterance) -> Utterance | None:
    """The utterance as what it stands for, if it replies to the question."""
    if not (meant := heard.first and question.replies.get(heard.first)):
        return None
    is_about_a_shot = question.shot_id is not None or isinstance(meant, AddShotAt)
    if is_about_a_shot and now.state.calls:  # the words are for the call that has come since
        return None
    readings = pooled(
        Reading(question.meant_by(reading.meanings[0]), reading.probability)
        for reading in heard.readings
        if reading.meanings[0] in question.replies
    )
    reply = replace(heard, readings=readings, confirmed=True)
    if len(rivals(now, reply)) > 1:
        return reply
    is_sure = reply.probability >= question.least_probability
    return replace(reply, readings=(Reading(readings[0].meanings, 1.0),)) if is_sure else None


def confirming(line: Line, meanings: Meanings) -> Question:
    """A yes then stands for these meanings, and never for a hit."""
    return Question(line, consent_to(meanings[0]), presumed=meanings)


def rivals(now: Context, utterance: Utterance) -> dict[str, Meaning]:
    """By name: readings that are nearly as likely as each other, and differ only in a person."""
    if len(utterance.meanings) != 1 or utterance.kind_probability < thresholds.CHEAP_REQUEST:
        return {}
    best, least = utterance.meanings[0], thresholds.CLOSE_RUNNER_UP * utterance.probability
    if isinstance(best, Command) and not is_offered(best.policy, now.state):
        return {}
    close = [
        reading.meanings[0]
        for reading in utterance.readings
        if reading.kinds == (best.kind,) and reading.probability >= least
    ]
    for slot in best.slots:
        alike = (each for each in close if each.slots | {slot: None} == best.slots | {slot: None})
        named = {each.slots.get(slot): each for each in alike}
        if len(named) > 1 and all(name in now.state.everyone for name in named):
            return {str(name): meaning for name, meaning in named.items()}
    return {}


def which_person(now: Context, choices: Mapping[str, Meaning], again: bool = False) -> Question:
    """Names that sounded alike once will do so again, so the second time it asks for a place."""
    *most, last = choices
    key = "ask_which_person_again" if again and len(most) == 1 else "ask_which_person"
    places = zip((Choice("first"), Choice("second")), choices.values(), strict=False)
    line = now.say(key, "question", one=", ".join(most), other=last)
    return Question(line, {**_by_name(choices), **dict(places)})


def who(now: Context, command: Command) -> Question:
    """A name is also consent, so the question says what will be done."""
    choices = {person: command.about(person) for person in now.state.everyone}
    return Question(now.say(f"ask_who_{command.kind}", "question"), _by_name(choices))


def taken_up(now: Context, question: Question | None) -> tuple[Question, ...]:
    """After a restart it is asked again, aloud unless the table has moved on to another call."""
    if question and question.shot_id is not None and now.state.calls:
        question = replace(question, line=question.line.shown_only)
    return (question,) if question else ()


def _by_name(choices: Mapping[str, Meaning]) -> dict[Meaning, Meaning]:
    return {
        No(): NeverMind(),
        Nope("miss"): NeverMind(),
        **{Person(name): meant for name, meant in choices.items()},
    }
