"""The command line, and the loop that wires the other packages together."""
