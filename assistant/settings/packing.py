"""Whether a fleet can be placed on its board at all."""

from assistant.game.rules import Rules

# A fleet that takes this long to place is one that no player would manage to place either.
_MOST_STEPS = 50_000


def fleet_fits(rules: Rules) -> bool:
    # Ships that may not touch are ships with a margin on two sides, on a board with the same.
    margin = int(rules.ships_may_not_touch)
    columns, rows = rules.board.columns + margin, rules.board.rows + margin
    lengths = tuple(sorted((ship.length + margin for ship in rules.fleet), reverse=True))
    beam = 1 + margin
    if lengths[0] > max(columns, rows):
        return False

    # The first free square either gets a ship's corner or stays water. Squares are bits.
    unexplored = [(0, lengths)]
    seen: set[tuple[int, tuple[int, ...]]] = set()
    while unexplored and len(seen) < _MOST_STEPS:
        taken, left = state = unexplored.pop()
        if not left:
            return True
        if state in seen or taken.bit_count() + beam * sum(left) > columns * rows:
            continue
        seen.add(state)
        first = (~taken & (taken + 1)).bit_length() - 1
        unexplored.append((taken | 1 << first, left))
        for length in sorted(set(left)):
            position = left.index(length)
            for width, height in ((beam, length), (length, beam)):
                ship = sum(((1 << width) - 1) << (first + y * columns) for y in range(height))
                on_board = first % columns + width <= columns and first // columns + height <= rows
                if on_board and not ship & taken:
                    unexplored.append((taken | ship, left[:position] + left[position + 1 :]))
    return False
