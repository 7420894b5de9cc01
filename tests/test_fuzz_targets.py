"""The fuzzer's targets, on their seeds and a few seeded mutations, with no need of atheris."""

import random

import pytest

from fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_a_seed_is_accepted_and_damage_to_it_is_at_worst_refused(name):
    target, rng = TARGETS[name], random.Random(name)
    seed = target.seeds()[0]
    target.feed(seed)
    for _ in range(3):
        damaged = bytearray(seed)
        damaged[rng.randrange(len(seed))] = rng.randrange(256)
        target.run(bytes(damaged))
