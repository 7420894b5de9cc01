"""Which names in an answer to set-up are the players, and which are only spoken of."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from assistant.language.meanings.line_up import SPEAKER
from assistant.understanding.setup.terms import LINKS, PEOPLE, PREDICATES, SetupTerm, near

_BETWEEN_SUBJECT_AND_VERB = ("idle", "having", "playing", "a_pronoun")


class People:
    def __init__(self, terms: Sequence[SetupTerm]) -> None:
        self.terms = list(_with_introductions(terms))
        self.mentions = {at: role for at in range(len(self.terms)) if (role := self._role(at))}
        """By its place, what is said of a person: one of `PREDICATES`, or "poured"."""
        self.listed = self._longest_list()
        """The places of the players."""

    def name(self, at: int) -> str:
        """Whoever says "I'm Ana" is Ana for the rest of the sentence."""
        if self.terms[at].part == "name":
            return self.terms[at].written
        spoken = (term for term in self.terms if term.part != "comma")
        own = (name for cue, name in pairwise(spoken) if cue.part == "speaker_is")
        return next((name.written for name in own), SPEAKER)

    def who(self, role: str) -> list[str]:
        places = (at for at, own_role in self.mentions.items() if own_role == role)
        return list(dict.fromkeys(map(self.name, places)))

    def sides(self) -> list[list[str]]:
        """With "against" the people on each side of it are a team. Otherwise only "with" joins."""
        links = [
            {term.part for term in self.terms[one + 1 : other]}
            for one, other in pairwise(self.listed)
        ]
        is_a_match = any("versus" in link for link in links)
        sides = [[self.name(at)] for at in self.listed[:1]]
        for link, at in zip(links, self.listed[1:], strict=True):
            if "versus" not in link if is_a_match else "teamed" in link:
                sides[-1].append(self.name(at))
            else:
                sides.append([self.name(at)])
        return [[person] for person in sides[0]] if len(sides) == 1 else list(_matches(sides))

    def _role(self, at: int) -> str | None:
        terms, before = self.terms, near(self.terms, at - 1).part
        if terms[at].part not in PEOPLE:
            return None
        if before == "meant_for":
            is_hinted = near(terms, at - 2).slots.get("rules") == "hints"
            return "getting_hints" if is_hinted else "poured"
        rest = [term.part for term in terms[at + 1 :]]
        if rest[:2] == ["and_also", "name"] and "plural" in near(terms, at + 3).slots:
            return self._role(at + 2)
        if rest[:2] == ["comma", "a_pronoun"]:
            rest = rest[1:]
        verb = next((part for part in rest if part not in _BETWEEN_SUBJECT_AND_VERB), None)
        if verb in PREDICATES:
            return verb
        if before == "and_also" and near(terms, at - 3).part == "meant_for":
            return self._role(at - 2)
        if verb in ("poured", "the_glasses"):  # "Ana and Ben on cider" is a drink for the table
            return "poured" if rest[0] == "idle" or not self._follows_a_person(at) else None
        if before == "ruling_out":
            return "poured" if any(term.part == "poured" for term in terms) else "leaving"
        return None

    def _follows_a_person(self, at: int) -> bool:
        before = at - 2 if near(self.terms, at - 1).part in LINKS else at - 1
        return near(self.terms, before).part in PEOPLE

    def _longest_list(self) -> list[int]:
        """Of people with no stray word between them. "Ana and Ben's first" lists both."""
        lists: list[list[int]] = []
        for _, run in groupby(enumerate(self.terms), lambda each: each[1].part == "stray"):
            lists.append([])
            for at in (at for at, term in run if term.part in PEOPLE):
                is_new = self.name(at) not in map(self.name, lists[-1])
                is_linked = bool(lists[-1]) and self._follows_a_person(at)
                if at not in self.mentions:
                    lists[-1] += [at] if is_new or self.terms[at].part == "name" else []
                elif is_new and is_linked and self.mentions[at] != "leaving":
                    lists[-1].append(at)
        return max(lists, key=len, default=[])


def _matches(sides: Sequence[list[str]]) -> Iterator[list[str]]:
    """In "Ana against Ben and Cy against Di", Ben and Cy are no team."""
    for place, side in enumerate(sides):
        size = len(sides[0])
        is_two = 0 < place < len(sides) - 1 and len(side) == 2 * size == 2 * len(sides[-1])
        yield from (side[:size], side[size:]) if is_two else (side,)


def _with_introductions(terms: Sequence[SetupTerm]) -> Iterator[SetupTerm]:
    """In "hi, it's me, Ana" the two are one person. "It's me, Ana and Ben" alone is three."""
    is_introduction = any(term.part in ("greeting", "a_companion") for term in terms)
    for at, term in enumerate(terms):
        later = (each for each in terms[at + 1 :] if each.part != "comma")
        is_named = next(later, term).part == "name"
        is_presented = is_introduction and near(terms, at - 1).part == "presenting"
        if term.part == "speaker_is" and near(terms, at + 1).part != "name":
            yield term._replace(part="the_speaker")
        elif term.part == "the_speaker" and is_named and is_presented:
            yield term._replace(part="speaker_is")
        elif term.part == "a_companion" and not is_named:
            yield SetupTerm("name", term.slots["companion"])
        else:
            yield term
