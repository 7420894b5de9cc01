"""The game as a terminal shows it."""
