"""`battleshots hear`: print what was understood in each recording, with no game to go by."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from assistant.app.options import add_engine_option, add_rules_option
from assistant.audio.files import read_blocks
from assistant.hearing.engine import Engine
from assistant.hearing.engines import open_engine
from assistant.hearing.listener import Listener, final
from assistant.language.grammar import Grammar, Vocabulary
from assistant.language.utterances import Utterance
from assistant.settings.rule_files import DEFAULT_GAME, load_rules
from assistant.wording import load_grammar

_EVEN_START = 15
"""Utterances of each kind that are taken as already heard, so that a short clip has no bias."""
_LONGEST_ODDS = 9


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE")
    add_rules_option(parser)
    add_engine_option(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object a file")


def run(options: Namespace) -> None:
    grammar, engine = grammar_for(options.rules or DEFAULT_GAME), open_engine(options.engine)
    for file in options.files:
        heard = meanings_in(file, grammar, engine)
        if options.json:
            print(json.dumps({"file": file, "heard": heard}), flush=True)
        else:
            print(f"{file}: {', '.join(heard) or '(no move or command)'}", flush=True)


def grammar_for(rule_set: str) -> Grammar:
    rules = load_rules(rule_set)
    return load_grammar(Vocabulary(rules.board, rules.ship_names))


def meanings_in(file: str, grammar: Grammar, engine: Engine) -> list[str]:
    """The more of a recording has been mere talk, the surer a move in it must be."""
    heard, talk, meant = list[str](), _EVEN_START, _EVEN_START
    for utterance in final(_utterances(file, Listener(engine, grammar))):
        odds_of_talk = min(max(talk / meant, 1), _LONGEST_ODDS)
        if utterance.kind_probability > odds_of_talk * utterance.talk_probability:
            heard += map(str, utterance.meanings)
            meant += 1
        else:
            talk += 1
    return heard


def _utterances(file: str, listener: Listener) -> Iterator[Utterance]:
    for block in read_blocks(file):
        yield from listener.feed(block)
    yield from listener.flush()
