"""Reads what people write: rule files, settings and typed text."""
