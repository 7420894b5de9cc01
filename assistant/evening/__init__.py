"""Set-up, rosters, series, brackets and pacing."""
