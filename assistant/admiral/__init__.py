"""The computer opponent, and the odds behind hints and the heat map."""
