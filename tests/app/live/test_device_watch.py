import pytest

from assistant.app.live.device_watch import DeviceStatus, DeviceWatch


def told(*statuses):
    """The notices of a run with one status a second."""
    faults = DeviceWatch(0, 1000)
    return [
        notice
        for now_s, status in enumerate(statuses)
        for notice in faults.notices(status, now_s, 1000 + now_s)
    ]


def test_a_lost_microphone_is_told_once_and_so_is_its_return():
    lost, back = told(DeviceStatus(), *[DeviceStatus("lost")] * 5, DeviceStatus(), DeviceStatus())
    assert "you can type" in lost
    assert "again" in back


def test_a_microphone_that_gates_its_silences_is_not_nagged_about():
    assert len(told(*[DeviceStatus("silent"), DeviceStatus()] * 20)) == 2


def test_a_speaker_that_hiccups_goes_unmentioned():
    down = DeviceStatus(speaker_working=False, speaker_problem="No speaker was found.")
    assert told(DeviceStatus(), down, DeviceStatus()) == []
    lost, back = told(*[down] * 9, DeviceStatus())
    assert "No speaker was found." in lost
    assert "back" in back


def test_a_voice_that_keeps_failing_is_explained_once():
    assert len(told(*[DeviceStatus(voice_problem="It hung."), DeviceStatus()] * 3)) == 1


def test_clipping_is_told_once_an_evening():
    [notice] = told(*[DeviceStatus(overloaded=True), DeviceStatus()] * 3)
    assert "Turn its level down" in notice


@pytest.mark.parametrize(("now_s", "wall_s"), [(0.1, 4600), (3600, 4600), (0.1, -2600)])
def test_sleep_or_a_clock_jump_is_not_blamed_on_a_device(now_s, wall_s):
    [notice] = DeviceWatch(0, 1000).notices(DeviceStatus("lost"), now_s, wall_s)
    assert "slept" in notice
