"""An answer to set-up in people's own words: "me and Ben against Cy and Di, the kids' one"."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, takewhile
from typing import cast

from assistant.language.grammar import Vocabulary, Wordings
from assistant.language.meanings import commands
from assistant.language.meanings.drinks import Fill, OnWater, StatedPour
from assistant.language.meanings.game import MyTurn
from assistant.language.meanings.line_up import (
    SPEAKER,
    Grouping,
    LineUp,
    MoreRules,
    NoDrinking,
    PlanEdit,
    Players,
    Regroup,
)
from assistant.language.meanings.moves import No, Yes
from assistant.language.meanings.replies import Default
from assistant.understanding.pours import reading as pours
from assistant.understanding.setup.people import People
from assistant.understanding.setup.terms import (
    LINKS,
    PEOPLE,
    PREDICATES,
    SETTINGS,
    SetupTerm,
    as_written,
    near,
    terms_of,
)

SetupAnswer = LineUp | Default | Yes | No | commands.Help

_MOST_STRAYS = 4
_MOST_STRAYS_WITHOUT_CUE = 2
_CUES = {"versus", "playing", "wishing", "the_glasses", "head_count"}
"""They show that a sentence is meant as an answer."""
_INTRODUCTIONS = {"speaker_is", "a_companion"}
_ONLY_OF_SETUP = {*SETTINGS, *PREDICATES, *_CUES, "joining"} - {"poured", "wishing"}
_IN_A_LIST = ("name", "and_also", "versus")
_CHOICES = ("a_named_game", "a_series", "a_bracket", "a_queue")
_BEFORE_A_CHOICE = ("determiner", "idle", "wishing", "playing")
_VERDICTS: dict[str, SetupAnswer] = {
    "the_usual": Default(),
    "saying_no": No(),
    "saying_yes": Yes(),
    "saying_okay": Yes(),
}
_STOCK_SHIPS = ("battleship", "destroyer", "patrol boat")
"""The fleet that "the rest" is taken from, since no game may have been chosen yet."""


def setup_answer(text: str, wordings: Wordings, typed: bool) -> SetupAnswer | None:
    """None for mere talk."""
    if typed and (".toml" in text or text.startswith(("/", "./", "~"))):
        return LineUp((commands.ChooseRules((text,)),))
    whole = terms_of(text, wordings, typed)
    terms = _without_talk(whole)
    people = People(_as_finally_meant(list(_with_names_tidied(terms, typed))))
    parts = {term.part for term in people.terms}
    has_talk = any(term.part in ("stray", "of_talk", "turning_to_talk") for term in whole)
    players = _players(people, typed, has_talk)
    strays = _strays(people, has_players=bool(players))
    is_cued = bool(parts & (_CUES | _INTRODUCTIONS))
    if len(strays) > _MOST_STRAYS or not (is_cued or typed or _only_lead_in(people, strays)):
        return None
    if "asking_about" in parts:
        asked = _rule_sets(people.terms)
        return LineUp(asks_about=asked[0]) if asked and not strays else None
    edits = (*players, *_settings(people), *_fills(people, strays, wordings), *_of_people(people))
    if not edits:
        return None if strays else _verdict(parts, has_talk)
    is_bare = not (parts & _ONLY_OF_SETUP or (players and _are_introduced(people)))
    is_guess = bool(players) and _is_a_guess(people, typed, is_cued)
    return LineUp(
        edits,
        "yes" if "saying_yes" in parts else "usual" if "the_usual" in parts else None,
        bare=is_bare,
        doubtful=bool(strays) or has_talk or is_guess,
    )


def _fills(people: People, strays: Sequence[int], wordings: Wordings) -> tuple[Fill, ...]:
    """The speaker cannot be told from the others, so their drink is taken for the table's."""
    terms = people.terms
    if not any(term.part == "poured" for term in terms):
        named = [terms[at] for at in strays if near(terms, at - 1).part == "the_glasses"]
        return tuple(Fill(None, None, StatedPour(unknown_drink=t.written)) for t in named[:1])
    drinkers = tuple(name for name in people.who("poured") if name != SPEAKER)
    other_business = {*SETTINGS, *PREDICATES, *PEOPLE, "speaker_is"}
    other_business -= {"poured", "a_ships_glasses"}
    text = as_written(
        [
            term
            for at, term in enumerate(terms)
            if term.part not in other_business
            or at in strays
            or (people.mentions.get(at) == "poured" and term.written in drinkers)
        ]
    )
    if drinkers or any(term.part == "a_ships_glasses" for term in terms):
        return _own_fills(text, drinkers, wordings)
    pour = pours.any_pour(text, wordings)
    return (Fill(None, None, pour),) if pour else ()


def _own_fills(text: str, drinkers: tuple[str, ...], wordings: Wordings) -> tuple[Fill, ...]:
    """The speaker stands for all who are not named, so "the rest" is a pour for the table."""
    fills = pours.fills(text, wordings, Vocabulary(ships=_STOCK_SHIPS, names=(*drinkers, SPEAKER)))
    if any(fill.pour.unreadable or fill.pour.unknown_drink for fill in fills):
        return fills
    if not fills or not {fill.person for fill in fills}.issuperset(drinkers):
        return (Fill(None, None, StatedPour(unreadable=text)),)
    return tuple(fill if fill.person else Fill(None, fill.ship, fill.pour) for fill in fills)


def series_length(slots: Mapping[str, str]) -> int:
    return 2 * int(slots["wins"]) - 1 if "wins" in slots else int(slots["number"])


def _without_talk(terms: Sequence[SetupTerm]) -> list[SetupTerm]:
    """Clause by clause, where there are commas: "salvo, and turn that down"."""
    kept: list[SetupTerm] = []
    for _, run in groupby(terms, lambda term: term.part == "comma"):
        clause = list(takewhile(lambda term: term.part != "turning_to_talk", run))
        parts = {term.part for term in clause}
        is_idle = "stray" in parts and parts.isdisjoint((*SETTINGS, "name", "the_glasses"))
        kept += [] if is_idle or "of_talk" in parts else clause
    return kept


def _with_names_tidied(terms: Sequence[SetupTerm], typed: bool) -> Iterator[SetupTerm]:
    """A typed list stays as it is. Elsewhere a name gets its capital, and a stutter is dropped."""
    is_typed_list = typed and all(term.part in ("name", *LINKS) for term in terms)
    has_capitals = any(term.part == "name" and not term.written.islower() for term in terms)
    for at, term in enumerate(terms):
        before, after = near(terms, at - 1), near(terms, at + 1)
        if not typed and term.written.lower() == before.written.lower():
            continue
        if term.part != "name" or not term.written.islower():
            yield term
        elif has_capitals and before.part in ("name", "stray") and after.part not in _IN_A_LIST:
            yield term._replace(part="stray")  # "the one Tom mentioned"
        elif is_typed_list:
            yield term
        else:
            guessed = term.guessed or has_capitals or not typed
            yield term._replace(written=term.written.title(), guessed=guessed)


def _as_finally_meant(terms: Sequence[SetupTerm]) -> list[SetupTerm]:
    """Without the salvo of "not salvo", "classic, no salvo" and "salvo, I mean classic"."""
    kept: list[SetupTerm] = []
    for at, term in enumerate(terms):
        before = [each.part for each in terms[:at] if each.part not in _BEFORE_A_CHOICE]
        earlier = [n for n, each in enumerate(kept) if each.part == term.part]
        is_changed = before[-1:] == ["change_of_mind"] or before[-2:] == ["change_of_mind", "comma"]
        is_ruled_out = before[-1:] == ["ruling_out"] or (before[-1:] == ["saying_no"] and earlier)
        if term.part in (*_CHOICES, "name") and earlier and is_changed:
            kept[earlier[-1]] = term
        elif not (term.part in _CHOICES and is_ruled_out):
            kept.append(term)
    return kept


def _players(people: People, typed: bool, has_talk: bool) -> list[PlanEdit]:
    """One name is a player only if it is given as one, or is all that was said."""
    sides, terms = people.sides(), people.terms
    parts = {term.part for term in terms}
    opening = next((term.part for term in terms if term.part not in ("idle", "saying_okay")), "")
    if len(people.listed) > 1 and "joining" not in parts and opening != "and_also":
        return [Players(tuple(map(tuple, sides)))]
    is_alone = not has_talk and parts <= {"name", "idle", "presenting", "greeting", *LINKS}
    is_given = parts & {"joining", "playing", "speaker_is"} and parts.isdisjoint(SETTINGS)
    if len(people.listed) > 1 or is_alone or is_given or people.who("leaving"):
        return [commands.Join(None, "+".join(side)) for side in sides if side != [SPEAKER]]
    return []


def _are_introduced(people: People) -> bool:
    """As in "I'm Ana", "and Cy" and "Jen, not Jan"."""
    parts = [term.part for term in people.terms]
    is_cued = parts[0] == "and_also" or people.who("leaving") or _INTRODUCTIONS.intersection(parts)
    return bool(is_cued) and not any(term.guessed for term in people.terms)


def _strays(people: People, has_players: bool) -> list[int]:
    placed = {*people.mentions, *(people.listed if has_players else ())}
    return [
        at
        for at, term in enumerate(people.terms)
        if term.part == "stray" or (term.part == "name" and at not in placed)
    ]


def _only_lead_in(people: People, strays: Sequence[int]) -> bool:
    """Stray words lead up to an answer, as in "I brewed cider". A remark has them afterwards."""
    content = [at for at, term in enumerate(people.terms) if term.part in SETTINGS]
    last = max((*content, *people.listed), default=0)
    return len(strays) <= _MOST_STRAYS_WITHOUT_CUE and all(at < last for at in strays)


def _is_a_guess(people: People, typed: bool, is_cued: bool) -> bool:
    """Spoken names stand without a yes only as a list with capitals, a link and a cue."""
    terms, count = people.terms, len(people.listed)
    heads = [int(term.slots["number"]) for term in terms if term.part == "head_count"]
    is_miscounted = any(number not in (count, len(people.sides())) for number in heads)
    within = {terms[at].part for at in range(people.listed[0], people.listed[-1])}
    is_unsure = not typed and not (is_cued and within & {*LINKS} and "playing" not in within)
    return is_unsure or is_miscounted or any(terms[at].guessed for at in people.listed)


def _rule_sets(terms: Sequence[SetupTerm]) -> tuple[str, ...]:
    """In "hints for Mia" they are no rule for all."""
    named = (
        term.slots["rules"]
        for at, term in enumerate(terms)
        if term.part == "a_named_game"
        and (near(terms, at + 1).part, near(terms, at + 2).part) != ("meant_for", "name")
    )
    return tuple(dict.fromkeys(named))


def _settings(people: People) -> Iterator[PlanEdit | NoDrinking]:
    said = {term.part: term.slots for term in people.terms}
    if "in_teams" in said and len(people.sides()) == len(people.listed):
        yield Regroup(cast(Grouping, said["in_teams"]["grouping"]))
    if rule_sets := _rule_sets(people.terms):
        parts = list(said)
        is_added = {"and_also", "teamed", "joining"} & {*parts[: parts.index("a_named_game")]}
        yield (MoreRules if is_added and not people.listed else commands.ChooseRules)(rule_sets)
    if "a_series" in said:
        yield commands.BestOf(series_length(said["a_series"]))
    if "a_queue" in said or "a_bracket" in said:
        yield commands.WinnerStaysOn() if "a_queue" in said else commands.Knockout()
    if "no_drinking" in said and "poured" not in said:
        yield NoDrinking()


def _of_people(people: People) -> Iterator[PlanEdit]:
    yield from map(commands.Leave, people.who("leaving"))
    yield from map(MyTurn, people.who("opening_the_game")[-1:])
    yield from map(OnWater, people.who("off_the_drink"))
    yield from map(commands.GiveHints, people.who("getting_hints"))


def _verdict(parts: set[str], has_talk: bool) -> SetupAnswer | None:
    """A head count is no answer, but shows that the question should be put again."""
    if has_talk or "ruling_out" in parts:
        return None
    if parts & {"asking_again", "head_count"}:
        return commands.Help()
    return next((meaning for part, meaning in _VERDICTS.items() if part in parts), None)
