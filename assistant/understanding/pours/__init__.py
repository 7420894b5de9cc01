"""Sizes, strengths and drinks, and which glasses they are for."""
