"""The referee as one of the players: the admiral against one person and a real board."""
