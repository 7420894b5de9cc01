"""Rebuilds the weights in models/. Run `python -m training --help`."""

import os

# Both libraries read these as they load.
os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
