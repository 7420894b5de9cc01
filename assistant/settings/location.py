"""The country that the computer's locale names. It is only a hint of where the table is."""

import locale
import os
import re
import sys


def locale_country() -> str:
    """Such as "gb", or empty. Python's own `getlocale` takes "C.UTF-8" for US English."""
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_TELEPHONE", "LANG"))), "")
    if not name and sys.platform == "win32":
        import ctypes

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultLCID(), "")
    match = re.match(r"[a-z]{2,3}[_-]([A-Z]{2})\b", name)
    return match[1].lower() if match else ""
