"""Rebuilds the reader from the model-written sentences/ and exchanges/."""
