"""How long the reader takes over a sentence, beside the grammar that it follows."""

import json
import random
import time
from collections.abc import Callable
from statistics import median, quantiles

from assistant.language.grammar import Vocabulary
from assistant.understanding.parsing import parses
from assistant.understanding.situation import Situation
from assistant.wording import load_grammar, load_reader
from training.reader.examples import example
from training.reader.templates import Templates

_SENTENCES = 300


def processor_ms(work: Callable[[str], object], text: str) -> float:
    began = time.process_time()
    work(text)
    return 1000 * (time.process_time() - began)


def main() -> None:
    templates, rng, table = Templates(), random.Random(0), Vocabulary(names=("John", "Ben"))
    texts = [" ".join(example(templates.draw(rng), rng).shown[1:]) for _ in range(_SENTENCES)]
    reader, grammar = load_reader(), load_grammar(table)
    ways: dict[str, Callable[[str], object]] = {
        "reader": lambda text: reader.read(text, grammar, Situation()),
        "grammar": lambda text: parses(text, grammar),
    }
    for name, work in ways.items():
        first, *rest = (processor_ms(work, text) for text in texts)
        figures = {"first": first, "median": median(rest), "p99": quantiles(rest, n=100)[-1]}
        print(name, json.dumps({f"{key}_ms": round(ms, 1) for key, ms in figures.items()}))


if __name__ == "__main__":
    main()
