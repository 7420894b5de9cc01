"""What to tell the table when a device fails or comes back. Each fault is told once."""

from dataclasses import dataclass

from assistant.audio.clipping import OVERLOADED
from assistant.audio.microphone import Health

_SPEAKER_LOST_S = 3.0  # a quicker recovery is not worth a word
_NAP_S = 10.0
_SILENT_AGAIN_S = 600.0

_MICROPHONE = {
    "lost": "I have lost the microphone. Check its plug. The game is kept, and you can type.",
    "silent": "The microphone is silent. Check that it is plugged in and not muted, and that this "
    "terminal may use it. You can type meanwhile.",
    "working": "I can hear you again.",
}
_NO_VOICE = "I have no voice, so watch the screen."
_OTHER_VOICE = "My usual voice has failed. Later, run: battleshots doctor"
_NAP = "The computer slept, or its clock changed. The game is kept. Tell me any shots I missed."


@dataclass(frozen=True, slots=True)
class DeviceStatus:
    microphone: Health = "working"
    speaker_working: bool = True
    speaker_problem: str | None = None
    voice_problem: str | None = None
    overloaded: bool = False
    natural_voice_problem: str | None = None


class DeviceWatch:
    def __init__(self, now_s: float, wall_s: float) -> None:
        self._now_s, self._wall_s = now_s, wall_s
        self._microphone: Health = "working"
        self._silent_told_s = float("-inf")
        self._speaker_worked_s = now_s
        self._speaker_told = False
        self._told: set[str] = set()

    def notices(self, status: DeviceStatus, now_s: float, wall_s: float) -> list[str]:
        """`now_s` is a steady clock, which may stop during sleep. `wall_s` is the time of day."""
        napped = max(now_s - self._now_s, abs(wall_s - self._wall_s)) > _NAP_S
        self._now_s, self._wall_s = now_s, wall_s
        if napped:
            return [_NAP]
        found = (
            self._of_microphone(status.microphone, now_s),
            self._of_speaker(status, now_s),
            self._once(status.voice_problem and f"{_NO_VOICE} {status.voice_problem}"),
            self._once(status.natural_voice_problem and _OTHER_VOICE),
            self._once(OVERLOADED if status.overloaded else None),
        )
        return [notice for notice in found if notice]

    def _of_microphone(self, health: Health, now_s: float) -> str | None:
        if health == self._microphone:
            return None
        if health == "silent":
            # Some microphones send zeros whenever the room is quiet, and must not be nagged about.
            if now_s < self._silent_told_s + _SILENT_AGAIN_S:
                return None
            self._silent_told_s = now_s
        self._microphone = health
        return _MICROPHONE[health]

    def _of_speaker(self, status: DeviceStatus, now_s: float) -> str | None:
        if status.speaker_working:
            self._speaker_worked_s, was_told, self._speaker_told = now_s, self._speaker_told, False
            return "The speaker is back." if was_told else None
        if self._speaker_told or now_s < self._speaker_worked_s + _SPEAKER_LOST_S:
            return None
        self._speaker_told = True
        why = status.speaker_problem or "The speaker has stopped."
        return f"I cannot be heard, so watch the screen. {why}"

    def _once(self, notice: str | None) -> str | None:
        if notice is None or notice in self._told:
            return None
        self._told.add(notice)
        return notice
