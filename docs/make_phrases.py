"""Writes docs/phrases.md from grammars/."""

import tomllib
from pathlib import Path

from assistant import places
from assistant.wording import load_wordings

PAGE = Path(__file__).with_name("phrases.md")
INTRODUCTION = """\
# What you can say

<!-- Generated from grammars/ by docs/make_phrases.py. -->

These are examples: [grammars/](../grammars) has every wording. Fillers, swearing and a player's
name can go around any of them, and typing works as saying does. The last column is the meaning's
name in `battleshots hear`.
"""


def page() -> str:
    examples = load_wordings().examples
    topics = tomllib.loads((places.shipped("grammars") / "purposes.toml").read_text("utf-8"))
    lines = [INTRODUCTION]
    for topic, purposes in topics.items():
        lines += [f"## {topic}", "", "| For | Say | Meaning |", "|---|---|---|"]
        for kind, purpose in purposes.items():
            said = " · ".join(f'"{example}"' for example in examples[kind])
            meaning = "the square" if kind == "square" else f"`{kind}`"
            lines.append(f"| {purpose} | {said} | {meaning} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
