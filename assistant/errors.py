"""The one kind of failure that users see."""


class BattleshotsError(Exception):
    """A bad option, file, setting or device. The message names the cause and, if known, the fix."""
