def aloud(party, script):
    """Types the script, and gives what the referee then spoke, without what it only showed."""
    start = len(party.lines)
    party.type(script)
    return " ".join(line.text for line in party.lines[start:] if line.aloud)
