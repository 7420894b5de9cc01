"""The pinned models of the recogniser and the voice: found, checked, and fetched once."""
