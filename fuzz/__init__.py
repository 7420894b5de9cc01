"""Fuzzing of our own parsers. docs/internals/testing.md says how to run it."""

import os

from assistant.app.faults import STRICT

os.environ[STRICT] = "1"
