"""What an utterance says, with what stance, and whether a request is to be obeyed."""
