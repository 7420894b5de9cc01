"""Two commands in a breath: "rename Ana to Kate and Ben to Matt"."""

from collections.abc import Iterator, Sequence

from assistant.understanding.mentions import Item

_FEWEST_ITEMS = 3
"""In each half: "Ana and Ben are on water" is one clause."""
_MOST_JOINTS = 2


def halves(items: Sequence[Item]) -> Iterator[tuple[str, str]]:
    """Each way to read it as two. The second may lean on the first for its opening words."""
    person = next((at for at, item in enumerate(items) if item.thing == "person"), None)
    for joint in _joints(items)[:_MOST_JOINTS]:
        first, second = _text(items[:joint]), _text(items[joint + 1 :])
        if person and person < joint and items[joint + 1].thing == "person":
            yield first, f"{_text(items[:person])} {second}"
        yield first, f"referee, {second}"


def _joints(items: Sequence[Item]) -> list[int]:
    """A comma is one only before a name, and nothing is between two names."""

    def is_joint(at: int) -> bool:
        before, after = (items[at + step].thing == "person" for step in (-1, 1))
        return not (before and after) and (
            items[at].thing == "joint" or (after and not items[at].words)
        )

    return list(filter(is_joint, range(_FEWEST_ITEMS, len(items) - _FEWEST_ITEMS)))


def _text(items: Sequence[Item]) -> str:
    return " ".join(item.written if item.words else item.shown for item in items).strip(" ,")
