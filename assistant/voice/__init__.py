"""From lines to sound: rendering fragments ahead, joining them, and choosing when to speak."""
