"""Seeded games between honest players, worked out without the solver."""

from dataclasses import replace

from assistant.game.record import Record
from assistant.game.shots import Shot


def random_layout(rules, rng):
    while True:
        layout = [rng.choice(rules.board.placements(ship.length)) for ship in rules.fleet]
        if is_legal(rules, layout):
            return layout


def is_legal(rules, layout):
    taken = set()
    for berth in layout:
        if taken.intersection(berth):
            return False
        taken.update(berth)
        if rules.ships_may_not_touch:
            taken.update(*map(rules.board.around, berth))
    return True


def true_answer(rules, layout, fired, square):
    for ship, berth in zip(rules.fleet, layout, strict=True):
        if square in berth and set(berth) <= {*fired, square}:
            return "sunk", ship.name
        if square in berth:
            return "hit", ship.name if rules.name_ship_on_hit else None
    return "miss", None


def honest_game(rules, rng, layouts=None):
    """Players fire beside a wounded ship most of the time. Each side's layout is its target."""
    layouts = layouts or [random_layout(rules, rng) for _ in range(2)]
    water = [[s for s in rules.board.squares if all(s not in b for b in one)] for one in layouts]
    mines = [rng.sample(squares, rules.mines) for squares in water]
    record = Record(rules)
    while record.winner is None:
        side = record.turn.side
        fired = {shot.square for shot in record.shots_by(side)}
        wounded = {s for b in layouts[side] if not fired >= set(b) for s in fired.intersection(b)}
        open_squares = [square for square in rules.board.squares if square not in fired]
        leads = [square for square in open_squares if rules.board.beside(square) & wounded]
        square = rng.choice(leads if leads and rng.random() < 0.75 else open_squares)
        result, ship = true_answer(rules, layouts[side], fired, square)
        shot = Shot(
            len(record.shots), side, square, "mine" if square in mines[side] else result, ship
        )
        record = replace(record, shots=(*record.shots, shot))
    return record


def answer_to(shot):
    if shot.result == "sunk":
        return f"you sank my {shot.ship}"
    return f"you hit my {shot.ship}" if shot.ship else shot.result
