"""The dialogue of one game: what to say, ask and listen for."""
