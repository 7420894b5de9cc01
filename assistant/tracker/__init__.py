"""From what was heard to ranked candidate records."""
