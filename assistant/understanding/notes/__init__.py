"""The note of where a fleet lies."""
