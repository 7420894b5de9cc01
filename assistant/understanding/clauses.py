"""Two commands in a breath, each about a person: "rename Ana to Kate and Ben to Matt"."""

from collections.abc import Iterator, Sequence

from assistant.understanding.mentions import Item

_JOINTS = ("and", "but", ",")
_FEWEST_ITEMS = 2
"""After the first person: "Ana and Ben are on water" is one clause."""


def halves(items: Sequence[Item]) -> Iterator[tuple[str, str]]:
    """Each way to read it as two. The second may lean on the first for its opening words."""
    people = [at for at, item in enumerate(items) if item.thing == "person"]
    joints = (at - 1 for at in people[1:] if items[at - 1].shown in _JOINTS)
    joint = next((at for at in joints if at - people[0] > _FEWEST_ITEMS), None)
    if joint is not None and len(items) - joint > _FEWEST_ITEMS + 1:
        first, second = _text(items[:joint]), _text(items[joint + 1 :])
        yield first, f"{_text(items[: people[0]])} {second}"
        yield first, f"referee, {second}"


def _text(items: Sequence[Item]) -> str:
    return " ".join(item.written if item.words else item.shown for item in items).strip(" ,")
