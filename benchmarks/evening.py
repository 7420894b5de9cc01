"""A four-hour evening of six players, printed as a guest would hear it.

    python -m benchmarks.evening

The players are simulated and perfectly heard. It is for reading: does the host wear well?
"""

import random
from collections.abc import Iterator

from assistant.evening.contests import schedule
from tests.games import honest_game
from tests.party import Party, what_is_said

PLAYERS = "Ana,Ben,Cy,Di,Eve,Fay"
LENGTH_S = 4 * 3600

# What somebody says before each game, by its number.
_ASIDES = {
    2: ["referee, Eve beat Fay", "referee, Di is on water"],
    3: ["how much has Ben had?"],
    5: ["referee, the glasses hold spirits", "referee, the glasses hold cider"],
    6: ["referee, let's play salvo with mines", "what are the rules?"],
    8: ["referee, Gus subs in for Cy", "referee, standings"],
    10: ["referee, let's play beer sea"],
    12: ["referee, Fay leaves", "referee, snooze", "how much have I had?", "Ana"],
}


def transcript(seed: int = 0) -> Iterator[str]:
    rng, party = random.Random(seed), Party(players=PLAYERS, seed=seed)
    told = 0

    def replies() -> Iterator[str]:
        nonlocal told
        aloud = " ".join(line.text for line in party.lines[told:] if line.aloud)
        told = len(party.lines)
        if aloud:
            yield f"{_clock(party)}  referee: {aloud}"

    def after(seconds: float, said: str) -> Iterator[str]:
        for _ in range(round(seconds)):
            party.wait(1)
            yield from replies()
        party.speak(said)
        yield f"{_clock(party)}  > {said}"
        yield from replies()

    yield from replies()
    while party.now_s < LENGTH_S:
        for aside in _ASIDES.get(schedule.with_next_game(party.state).games[-1].number, ()):
            yield from after(40, aside)
        if not party.state.open_game:
            yield from after(rng.uniform(180, 420), "ready")
        for said in what_is_said(honest_game(party.game.record.rules, rng)):
            is_call = said[0].isupper()
            yield from after(rng.uniform(10, 35) * (1 + said.count(",")) if is_call else 1, said)


def _clock(party: Party) -> str:
    hours, minutes = divmod(int(party.now_s // 60), 60)
    return f"{hours}:{minutes:02}"


if __name__ == "__main__":
    print(*transcript(), sep="\n")
