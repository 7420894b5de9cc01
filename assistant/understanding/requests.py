"""What the labels for questions and commands come to."""

from collections.abc import Callable
from functools import partial

from assistant.language.meanings import TYPES, game
from assistant.language.meanings import commands as said
from assistant.understanding.line_up import series_length
from assistant.understanding.sentence import Guess, Sentence


def plain(kind: str, sentence: Sentence) -> Guess:
    """For a label that is a key of grammars/, and whose meaning needs at most a person."""
    person = sentence.person()
    return Guess((TYPES[kind].of(kind, {"person": person} if person else {}),))


def for_each_person(kind: str, sentence: Sentence) -> Guess:
    each = (TYPES[kind].of(kind, {"person": person}) for person in sentence.people())
    return Guess(tuple(each)) if sentence.people() else plain(kind, sentence)


def rule(topic: str, sentence: Sentence) -> Guess:
    return Guess((said.AskRule(topic, sentence.ship() if topic == "fleet" else None),))


def called(sentence: Sentence) -> Guess:
    square = sentence.square()
    return Guess((game.WasCalled(sentence.person(), square),) if square else ())


def opens(sentence: Sentence) -> Guess:
    return Guess((game.MyTurn(person, "first"),) if (person := sentence.person()) else ())


def who_won(sentence: Sentence) -> Guess:
    return Guess((said.WhoWon(sentence.number("numbered_game", "game")),))


def overturn(sentence: Sentence) -> Guess:
    winner, number = sentence.person(), sentence.number("numbered_game", "game")
    return Guess((said.Overturn(winner, sentence.person("other"), number),) if winner else ())


def report(sentence: Sentence) -> Guess:
    """Of an earlier game, "Ben won the last one" is a correction."""
    looks_back = sentence.has("last", "previous") or sentence.number("numbered_game", "game")
    if looks_back and sentence.situation.has_results:
        return overturn(sentence)
    winner = sentence.person()
    return Guess((said.Report(winner, sentence.person("other")),) if winner else ())


def choose(sentence: Sentence) -> Guess:
    names = tuple(dict.fromkeys(sentence.spotted("a_game", "rules")))
    lengths = [
        series_length(s.slots) for s in sentence.spotter("series_length").spots(sentence.words)
    ]
    return Guess((*([said.ChooseRules(names)] if names else ()), *map(said.BestOf, lengths[-1:])))


def join(sentence: Sentence) -> Guess:
    return Guess(tuple(said.Join(*each) for each in _newcomers(sentence)))


def join_team(sentence: Sentence) -> Guess:
    teammate = sentence.person("other")
    joining = (
        said.JoinTeam(known, teammate, new) for known, new in _newcomers(sentence) if teammate
    )
    return Guess(tuple(joining))


def substitute(sentence: Sentence) -> Guess:
    (known, new), leaver = _newcomers(sentence)[0], sentence.person("other")
    return Guess((said.Substitute(known, leaver, new),) if leaver else ())


def rename_person(sentence: Sentence) -> Guess:
    """A name may be so rare that the network takes it for no name, but it still comes last."""
    player = next((item.value for item in sentence.playing("main", "person")), None)
    words = [item for item in sentence.items if item.words]
    is_linked = len(words) > 1 and words[-2].shown in ("to", "as")
    names = sentence.strangers() or ([words[-1].written] if is_linked else [])
    return Guess((said.RenamePerson(player, names[-1] if names else None),))


def _newcomers(sentence: Sentence) -> list[tuple[str | None, str | None]]:
    """Each as somebody who has played tonight, or else by a new name. With neither, "someone"."""
    known = [(item.value, None) for item in sentence.playing("main", "person")]
    new = [(None, name) for name in sentence.strangers()]
    return [*known, *new] or [(None, None)]


_TOPICS = ("board", "fleet", "placing", "touching", "one_shot", "repeats", "naming", "no_mines")
LABELS: dict[str, Callable[[Sentence], Guess | None]] = {
    **{f"rule_{topic}": partial(rule, topic) for topic in (*_TOPICS, "forfeits", "goal")},
    **{
        kind: partial(for_each_person, kind) for kind in ("leave", "on_water", "off_water", "count")
    },
    **{each.__name__: each for each in (called, opens, who_won, overturn, report, choose)},
    **{each.__name__: each for each in (join, join_team, substitute, rename_person)},
}
