"""Rules, the record of a game, and which fleets fit it."""
