"""Rebuilds the weights in models/. Run `python -m training --help`."""
