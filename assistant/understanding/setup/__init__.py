"""Answers to set-up in people's own words."""
