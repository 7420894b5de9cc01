"""Writes docs/phrases.md from grammars/."""

import tomllib
from pathlib import Path

from assistant import places
from assistant.wording import load_wordings

PAGE = Path(__file__).with_name("phrases.md")
INTRODUCTION = """\
# What you can say

<!-- Generated from grammars/ by docs/make_phrases.py. -->

Say it your own way: these are only examples, and the referee asks when it is unsure. You can also
type any of them. Start a command with "referee", so that it is not taken for chatter.

## In your own words

| For | Say, for instance |
|---|---|
| A call | "my gut says B3" · "top left corner" · "I was going to say B1 but I'll go E1" |
| An answer | "you clipped my destroyer" · "miles off" · "oh no, hit" · "RIP patrol boat" |
| A salvo's answers | "two hits and a miss" · "only B2 hit" · "none of those landed" |
| A correction | "no, B as in boy" · "five, not four" · "Ana's first shot was a hit" |
| A question | "am I losing?" · "what's Ben still got floating?" · "can ships touch?" |
| A command | "referee, Ana and Ben are both on water" · "ref, these are half shots of light beer" |
| Set-up | "me and Ben against Cy and Di, classic, best of five" |

The short forms below are heard best in a loud room. The last column is for scripts: it is what
`battleshots hear` prints.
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
