"""An offline voice referee for Battleshots and classic Battleship."""

import os

__version__ = "1.0.0"

# ONNX Runtime reports to Microsoft unless this is set as it loads, and child processes inherit it.
# Older releases on Windows ignore it, so `disable_telemetry_events` is called for each model.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
