"""What the labels for questions and commands come to."""

from functools import partial

from assistant import thresholds
from assistant.language import signs
from assistant.language.meanings import TYPES, game
from assistant.language.meanings import commands as said
from assistant.language.meanings.drinks import Fill
from assistant.language.meanings.first_aid import Worry
from assistant.language.meanings.replies import Unclear
from assistant.understanding.line_up import series_length
from assistant.understanding.sentence import NO_SQUARE, UNCLEAR, Filler, Guess, Role, Sentence

_ABOUT_NOBODY = thresholds.WORRY / thresholds.WORRY_ABOUT_NOBODY


def plain(kind: str, sentence: Sentence) -> Guess | None:
    """For a label that is a key of grammars/, and whose meaning needs at most a person."""
    person = sentence.person()
    return (
        Guess((TYPES[kind].of(kind, {"person": person} if person else {}),))
        if kind in TYPES
        else None
    )


def worry(sentence: Sentence) -> Guess | None:
    if signs.is_harmless(sentence.text, sentence.grammar):
        return None
    names_somebody = any(item.thing == "person" for item in sentence.items)
    is_about_somebody = names_somebody or sentence.addressed or sentence.says("a_sufferer")
    return Guess((Worry(),), 1.0 if is_about_somebody else _ABOUT_NOBODY)


def back_on(sentence: Sentence) -> Guess:
    """As in "turn them back on"."""
    switching_on = sentence.situation.switching_on
    return Guess(switching_on) if len(switching_on) == 1 else Guess((Unclear("which"),))


def for_each_person(kind: str, sentence: Sentence) -> Guess | None:
    people = sentence.people()
    if sentence.says("everybody_but"):
        named = {item.value for item in sentence.items if item.thing == "person"}
        people = [name for name in sentence.names if name not in named]
    each = (TYPES[kind].of(kind, {"person": person}) for person in people)
    return Guess(tuple(each)) if people else plain(kind, sentence)


def rule(topic: str, sentence: Sentence) -> Guess:
    return Guess((said.AskRule(topic, sentence.ship() if topic == "fleet" else None),))


def called(sentence: Sentence) -> Guess:
    square = sentence.square()
    return Guess((game.WasCalled(sentence.person(), square),)) if square else NO_SQUARE


def who_won(sentence: Sentence) -> Guess:
    return Guess((said.WhoWon(sentence.number("numbered_game", "game")),))


def result(winner: Role, loser: Role, sentence: Sentence, *, corrected: bool = False) -> Guess:
    """Of an earlier game, "Ben won the last one" is a correction."""
    people = {"person": sentence.person(winner), "loser": sentence.person(loser)}
    slots = {slot: person for slot, person in people.items() if person}
    if not slots:
        return UNCLEAR
    earlier = sentence.slots("numbered_game")
    if sentence.situation.has_results and (corrected or earlier or sentence.says("looking_back")):
        return Guess((said.Overturn.of("overturn", slots | earlier | sentence.slots("a_stage")),))
    return Guess((said.Report.of("report", slots | sentence.slots("match_score", "report_scope")),))


def choose(sentence: Sentence) -> Guess:
    names = tuple(dict.fromkeys(sentence.spotted("a_game", "rules")))
    chosen: list[said.Command] = [said.ChooseRules(names)] if names else []
    if length := sentence.slots("series_length"):
        chosen.append(said.BestOf(series_length(length), sentence.slots("the_final").get("scope")))
    return Guess(tuple(chosen) or (Unclear("rules"),))


def play_next(sentence: Sentence) -> Guess:
    named = (*sentence.people("main"), *sentence.people("other"))
    people = [name for name in named if name in sentence.names]
    return Guess((said.PlayNext(*people[:2]),)) if people else UNCLEAR


def give_hints(sentence: Sentence) -> Guess:
    return Guess((said.GiveHints(sentence.person(), sentence.says("switching_off")),))


def join(sentence: Sentence) -> Guess:
    return Guess(tuple(said.Join(*each) for each in _newcomers(sentence)))


def join_team(sentence: Sentence) -> Guess:
    teammate = sentence.person("other")
    joining = (
        said.JoinTeam(known, teammate, new) for known, new in _newcomers(sentence) if teammate
    )
    return Guess(tuple(joining)) if teammate else UNCLEAR


def substitute(sentence: Sentence) -> Guess:
    (known, new), leaver = _newcomers(sentence)[0], sentence.person("other")
    return Guess((said.Substitute(known, leaver, new),)) if leaver else UNCLEAR


def rename_person(sentence: Sentence) -> Guess:
    """A name may be so rare that the network takes it for no name, but it still comes last."""
    player = next((item.value for item in sentence.playing("main", "person")), None)
    words = [item for item in sentence.items if item.words]
    is_linked = len(words) > 1 and any(sentence.spotter("a_new_name").spots(words[-2].words))
    names = sentence.strangers() or ([words[-1].written] if is_linked else [])
    return Guess((said.RenamePerson(player, names[-1] if names else None),))


def _newcomers(sentence: Sentence) -> list[tuple[str | None, str | None]]:
    """Each as somebody who has played tonight, or else by a new name. With neither, "someone"."""
    known = [(item.value, None) for item in sentence.playing("main", "person")]
    new = [(None, name) for name in sentence.strangers()]
    return [*known, *new] or [(None, None)]


def fill(sentence: Sentence) -> Guess:
    return Guess(_fills(sentence) or (Unclear("pour"),))


def on_water(sentence: Sentence) -> Guess | None:
    """The network hardly tells "Cy is on wine" from "Cy is on water"."""
    fills = _fills(sentence)
    is_a_pour = any(each.pour.drink not in (None, "water") for each in fills)
    return (
        Guess(fills)
        if is_a_pour and not sentence.says("abstaining")
        else for_each_person("on_water", sentence)
    )


def off_water(sentence: Sentence) -> Guess | None:
    """As in "Ben's back on vodka"."""
    pours = (each for each in _fills(sentence) if each.alone and each.pour.drink != "water")
    return (back := for_each_person("off_water", sentence)) and Guess((*back.meanings, *pours))


def extra_glass(sentence: Sentence) -> Guess:
    return Guess((sentence.pours.extra_glass(sentence.text, sentence.person()),))


def _fills(sentence: Sentence) -> tuple[Fill, ...]:
    return sentence.pours.fills(sentence.text, sentence.grammar.vocabulary)


_TOPICS = ("board", "fleet", "placing", "touching", "one_shot", "repeats", "naming", "no_mines")
FILLERS: dict[str, Filler] = {
    "unclear": lambda _: UNCLEAR,
    **{f"rule_{topic}": partial(rule, topic) for topic in (*_TOPICS, "forfeits", "goal")},
    **{kind: partial(for_each_person, kind) for kind in ("leave", "count")},
    **{
        each.__name__: each
        for each in (called, worry, back_on, who_won, choose, play_next, give_hints)
    },
    "report": partial(result, "main", "other"),
    "lost": partial(result, "other", "main"),
    "overturn": partial(result, "main", "other", corrected=True),
    **{each.__name__: each for each in (fill, on_water, off_water, extra_glass)},
    **{each.__name__: each for each in (join, join_team, substitute, rename_person)},
}
