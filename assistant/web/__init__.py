"""The scoreboard that browsers show, and the recap page."""
