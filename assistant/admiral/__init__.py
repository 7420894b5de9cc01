"""The computer opponent: where it fires, and which of the player's answers it doubts."""
