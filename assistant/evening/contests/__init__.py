"""Who plays whom and when, a game's rules in words, and the check of a fleet after a game."""
