"""Saved evenings: one append-only file each."""
