"""The referee's words as guests see them, without the advice that is for the laptop's owner."""

import re

from assistant.evening.snapshot import Snapshot

_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z])")
_FOR_THE_LAPTOP = re.compile(
    r"""
    (?<![^\s'"`(])
    (?: battleshots\ [a-z]
      | --[a-z]
      | (?:~|/[^/]+)/\S
      | [A-Za-z]:\\
      | \\\\\w
      | [0-9a-f]{32}  # the admiral's salt or seal, which the recap holds
    )
    """,
    re.VERBOSE,
)


def caption(snapshot: Snapshot) -> str:
    """It goes by the text, because the system's own error messages bring paths in too."""
    said, question = snapshot.said, snapshot.question
    if snapshot.phase == "setup" and question and question.text in said:
        # What follows a question of set-up is about the keyboard.
        said = said.partition(question.text)[0] + question.text
    sentences = _SENTENCE_END.split(said)
    return " ".join(each for each in sentences if not _FOR_THE_LAPTOP.search(each))
