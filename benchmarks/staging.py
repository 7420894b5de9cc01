"""The staging and scoring tools of ../shared, which lie beside the checkout. They need SciPy."""

import sys
from pathlib import Path

TOOLS = Path(__file__).resolve().parents[2] / "shared" / "tools"
if not TOOLS.is_dir():
    raise SystemExit(f"This benchmark needs the corpus and its tools in {TOOLS.parent}.")
sys.path.append(str(TOOLS))

import corpus  # noqa: E402
import scenes  # noqa: E402
import score  # noqa: E402

__all__ = ["corpus", "scenes", "score"]
