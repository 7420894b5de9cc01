"""Devices that a sound server cannot imitate, with a stand-in for sounddevice in the child."""

import queue
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from assistant import system
from assistant.audio import monitor, stream
from assistant.audio.format import RATE_HZ
from assistant.audio.microphone import Microphone
from assistant.audio.speaker import Speaker
from assistant.audio.stream_child import Playlist, choose
from tests.pulse import needs_pulse, pulse_room, wait_until

FUSSY = """
import array, math, threading, time, types

class PortAudioError(Exception): pass

default = types.SimpleNamespace(device=(0, 0))

def query_devices():
    device = {"index": 0, "name": "Array", "max_input_channels": 4, "default_samplerate": 96000}
    return [device | {"default_low_input_latency": 0.09}]

class RawInputStream:
    def __init__(self, samplerate, channels, callback, latency, **_):
        assert latency >= 0.09 and threading.active_count() == 1  # as Windows needs
        if (samplerate, channels) != (44100, 4):
            raise PortAudioError("Invalid number of channels")
        self.samplerate, self.channels, self.callback = samplerate, channels, callback

    def start(self):
        tone = (math.sin(i // 4 * 2 * math.pi * 440 / 44100) for i in range(4 * 44100 * 2))
        self.callback(array.array("f", tone), 0, None, False)  # and then it stalls
"""
STUTTERING = f"""{FUSSY.replace("0.09}", "0}")}
class RawInputStream:  # three blocks, whose samples are its latency, with sound lost thrice
    def __init__(self, samplerate, channels, callback, latency, **_):
        self.samplerate, self.channels, self.callback = samplerate, channels, callback
        self.block = array.array("f", [latency] * 3 * 160 * channels)

    def start(self):
        threading.Timer(0.1, self.stutter).start()

    def stutter(self):
        self.callback(b"", 0, None, True), self.callback(b"", 0, None, True)
        self.callback(self.block, 0, None, True)

    stop = close = lambda self: None
"""


@pytest.fixture
def sounddevice(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return (tmp_path / "sounddevice.py").write_text


def problem():
    with closing(Microphone(None, print)) as microphone:
        assert not microphone.stream.wait_until_tried()
        return microphone.stream.problem


def test_a_fussy_device_is_converted_and_reopened_when_it_stalls(sounddevice, monkeypatch):
    sounddevice(FUSSY)
    monkeypatch.setattr(stream, "_STALL_S", 0.2)
    blocks, sound = queue.SimpleQueue(), []
    with closing(Microphone("0", blocks.put)):
        while len(sound) < 3 * RATE_HZ:  # more than one child gives
            sound += list(blocks.get(timeout=60))
    assert np.abs(np.fft.rfft(sound[:RATE_HZ])).argmax() == 440


def test_a_stream_that_stutters_is_given_more_time(sounddevice):
    sounddevice(STUTTERING)
    blocks = queue.SimpleQueue()
    with closing(Microphone(None, blocks.put)):
        latencies_s = [blocks.get(timeout=60)[0] for _ in range(9)]
    assert latencies_s == pytest.approx([0.03] * 3 + [0.06] * 3 + [0.12] * 3)


def test_missing_portaudio_comes_with_the_command(sounddevice, monkeypatch):
    sounddevice("raise OSError('PortAudio library not found')")
    monkeypatch.setattr(system.sys, "platform", "linux")
    monkeypatch.setattr(system.shutil, "which", lambda name: name == "dnf")
    assert problem().endswith("sudo dnf install portaudio")


@pytest.mark.parametrize(("platform", "advice"), [("win32", "Privacy"), ("linux", "another")])
def test_a_refusal_on_windows_points_to_its_privacy_setting(
    sounddevice, monkeypatch, platform, advice
):
    sounddevice(
        FUSSY.replace("Invalid number of channels", "[PaErrorCode -9999]").replace(
            "44100, 4)", "0, 0)"
        )
    )
    monkeypatch.setattr(stream, "sys", SimpleNamespace(platform=platform))
    assert advice in problem()


def test_a_new_default_device_is_followed(sounddevice, monkeypatch):
    sounddevice(FUSSY)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.setattr(stream, "_STAYS_ON_OLD_DEFAULT", True)
    monkeypatch.setattr(stream, "_DEFAULT_CHECK_S", 0.1)
    monkeypatch.setattr(stream, "_STALL_S", 600)
    with closing(Microphone(None, len)) as microphone:
        assert microphone.stream.wait_until_tried()
        sounddevice(FUSSY.replace("Array", "Headset"))
        wait_until(lambda: getattr(microphone.stream.format, "name", "") == "Headset")


@pytest.mark.parametrize("code", ["import time; time.sleep(600)", "import os; os._exit(3)"])
def test_a_library_that_hangs_or_crashes_takes_only_the_child(sounddevice, monkeypatch, code):
    sounddevice(code)
    monkeypatch.setattr(stream, "_OPENING_S", 0.2)
    assert "does not answer" in problem()


@pytest.mark.parametrize(("wanted", "index"), [("7", 7), ("usb", 3), ("USB MIC", 7), ("9", None)])
def test_a_device_is_chosen_by_number_or_name(wanted, index):
    devices = [{"index": 3, "name": "USB Mic 2"}, {"index": 7, "name": "USB Mic"}]
    assert (choose(devices, wanted) or {}).get("index") == index


def test_a_replaced_clip_goes_on_from_where_it_was():
    playlist = Playlist()
    playlist.add(b"abcdefgh", replaces=False)
    assert playlist.take(3) == b"abc"
    playlist.add(b"abcD", replaces=True)
    playlist.add(b"xy", replaces=False)
    assert [playlist.take(3) for _ in range(3)] == [b"D\0\0", b"xy\0", bytes(3)]


@needs_pulse
def test_a_cut_sound_stops(monkeypatch):
    heard = []
    tone = 0.5 * np.sin(np.arange(60 * RATE_HZ, dtype=np.float32) / 5)
    with (
        pulse_room(monkeypatch),
        closing(Microphone(None, heard.append)),
        closing(Speaker()) as out,
    ):
        assert out.stream.wait_until_tried()
        out.play(tone)
        wait_until(lambda: heard and heard[-1].std() > 0.2)
        played = out.cut()
        wait_until(lambda: not out.busy and all(block.std() < 0.01 for block in heard[-10:]))
    assert played[-1] == 0
    assert np.sum(np.abs(np.concatenate(heard)) > 0.1) < len(played) + RATE_HZ < len(tone)


@needs_pulse
def test_the_speakers_monitor_is_not_taken_for_an_unplugged_microphone(monkeypatch):
    monkeypatch.setattr(monitor, "_CHECK_S", 0.1)
    sources = []
    real = monitor._source_heard_by
    monkeypatch.setattr(
        monitor, "_source_heard_by", lambda pid: sources.append(real(pid)) or sources[-1]
    )
    with pulse_room(monkeypatch) as room, closing(Microphone(None, len)) as microphone:
        wait_until(lambda: "microphone" in sources)
        room.run("pactl", "unload-module", "module-remap-source")
        wait_until(lambda: "room.monitor" in sources and microphone.health == "lost")
        room.run("pactl", "load-module", "module-remap-source", "master=room.monitor")
        wait_until(lambda: microphone.health != "lost")


@needs_pulse
def test_hearing_only_our_own_voice_does_not_end_a_silence(monkeypatch):
    monkeypatch.setattr("assistant.audio.microphone._SILENT_AT_FIRST_S", 0.1)
    tone, heard = np.sin(np.arange(RATE_HZ // 2, dtype=np.float32) / 5) / 2, []
    with pulse_room(monkeypatch) as room, closing(Microphone(None, heard.append)) as microphone:
        wait_until(lambda: microphone.health == "silent")
        microphone.expect(np.zeros(600 * RATE_HZ))
        room.play(tone)
        wait_until(lambda: any(block.any() for block in heard))
        assert microphone.health == "silent"
