"""Measurements of the product. docs/benchmarks.md says how to run them."""

import os

from assistant.app.faults import STRICT

os.environ[STRICT] = "1"  # a figure must not hide a step that was dropped
