"""The sound side of a live game, wired together: microphone, recogniser, voice and speaker."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass

from assistant.app.live.device_watch import DeviceStatus
from assistant.app.live.listening import ListeningThread
from assistant.audio.echo.remover import EchoRemover
from assistant.audio.format import Samples
from assistant.audio.microphone import Microphone
from assistant.audio.speaker import Speaker
from assistant.errors import BattleshotsError
from assistant.hearing.listener import Listener
from assistant.language.utterances import Utterance
from assistant.voice.voice import Voice


@dataclass(frozen=True)
class Devices:
    """Everything that it plays is also told to the echo remover."""

    microphone: Microphone
    listening: ListeningThread
    voice: Voice
    speaker: Speaker

    @property
    def status(self) -> DeviceStatus:
        return DeviceStatus(
            self.microphone.health,
            self.speaker.working,
            self.speaker.stream.problem,
            self.voice.problem,
            self.listening.clipping.overloaded,
            self.voice.natural_problem,
        )

    @property
    def busy(self) -> bool:
        return self.speaker.busy

    def play(self, sound: Samples) -> None:
        if self.speaker.working:
            self.microphone.expect(sound)
            self.listening.expect(sound)
            self.speaker.play(sound)

    def cut(self) -> None:
        if self.speaker.busy:
            self.listening.cut_short(self.speaker.cut())


def open_devices(
    stack: ExitStack,
    listener: Listener,
    voice: Voice,
    options: Namespace,
    deliver: Callable[[Utterance | Exception], None],
) -> Devices:
    """Takes the options of `add_voice_options`. Only a missing microphone is an error."""
    remover = EchoRemover(options.echo, options.guard)
    listening = stack.enter_context(closing(ListeningThread(listener, remover, deliver)))
    microphone = stack.enter_context(closing(Microphone(options.device, listening.add_block)))
    speaker = stack.enter_context(closing(Speaker()))
    if not microphone.stream.wait_until_tried():
        raise BattleshotsError(
            f"{microphone.stream.problem}\nTo play by typing instead: battleshots play --text"
        )
    speaker.stream.wait_until_tried()
    return Devices(microphone, listening, voice, speaker)
