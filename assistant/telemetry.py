"""Switches off ONNX Runtime's reports to Microsoft. It reads the switch once, as it loads.

On Windows its older releases ignore the switch, so whoever opens a model also calls
`onnxruntime.disable_telemetry_events()` first.
"""

import os


def switch_off_telemetry() -> None:
    """Child processes inherit it."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # training fetches its models with that client
