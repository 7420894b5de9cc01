"""Meanings, the grammar, typed input and the referee's own lines."""
