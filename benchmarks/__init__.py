"""Measurements of the product. docs/benchmarks.md says how to run them."""

import os

os.environ["BATTLESHOTS_STRICT"] = "1"  # a figure must not hide a step that was dropped
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as in the command, before NumPy loads
