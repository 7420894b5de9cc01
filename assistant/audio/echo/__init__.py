"""Take the referee's own voice out of what the microphone hears.

A telephone's canceller must guess at a far end that it has never heard. We know each line in full
before it sounds, so we predict its echo (path), find that in the microphone's sound (alignment),
subtract it (line_echo) and cover what is left (suppression). Whatever cannot be accounted for is
muted (remover).
"""
