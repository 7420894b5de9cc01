"""`battleshots hear`: print what was understood in each recording, with no game to go by."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence

from assistant.app.play import add_engine_option, add_rules_option
from assistant.audio.files import read_blocks
from assistant.hearing.engine import Engine
from assistant.hearing.engines import open_engine
from assistant.hearing.listener import Listener, final
from assistant.language.grammar import Grammar, Vocabulary
from assistant.language.meanings import Utterance
from assistant.settings.rule_files import DEFAULT_GAME, load_rules
from assistant.wording import load_grammar


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE")
    add_rules_option(parser)
    add_engine_option(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object a file")


def run(options: Namespace) -> None:
    rules = load_rules(options.rules or DEFAULT_GAME)
    grammar = load_grammar(Vocabulary(rules.board, rules.ship_names))
    hear(options.files, grammar, open_engine(options.engine), options.json)


def hear(files: Sequence[str], grammar: Grammar, engine: Engine, as_json: bool) -> None:
    for file in files:
        utterances = final(_utterances(file, Listener(engine, grammar)))
        heard = [str(meaning) for utterance in utterances for meaning in utterance.meanings]
        if as_json:
            print(json.dumps({"file": file, "heard": heard}), flush=True)
        else:
            print(f"{file}: {', '.join(heard) or '(no move or command)'}", flush=True)


def _utterances(file: str, listener: Listener) -> Iterator[Utterance]:
    for block in read_blocks(file):
        yield from listener.feed(block)
    yield from listener.flush()
