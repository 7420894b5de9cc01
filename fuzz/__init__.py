"""Fuzzing of our own parsers. docs/platforms.md says how to run it."""
