import shutil
import subprocess

import pytest

from assistant.app.cli import main


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
def test_a_clip_needs_no_silence_before_its_first_word(tmp_path, capsys):
    meanings = {"bravo four": "B4", "echo five": "E5", "undo": "undo", "miss": "miss"}
    clips = [str(tmp_path / f"{words}.wav") for words in meanings]
    for clip, words in zip(clips, meanings, strict=True):
        subprocess.run(["espeak-ng", "-w", clip, words], check=True)
    assert main(["hear", *clips]) == 0
    heard = [line.rpartition(": ")[2] for line in capsys.readouterr().out.splitlines()]
    assert heard == list(meanings.values())
