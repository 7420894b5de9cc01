"""An offline voice referee for Battleshots and classic Battleship."""
