"""Signs of illness."""
