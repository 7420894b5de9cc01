"""A script that holds a Piper model open for a `RenderProcess`, and answers with float32 samples.

Each priority has a thread, as a second process would cost 180 MB. It ends with its standard input,
so it never outlives the game. It imports nothing of ours.
"""

import ctypes
import json
import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, BinaryIO, NoReturn

_M_MMAP_THRESHOLD = -3


class PiperServer:
    def __init__(self, parent: BinaryIO) -> None:
        self._parent, self._writing = parent, threading.Lock()

    def serve(self, model: str) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # on Windows, older releases ignore the variable
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False  # it would keep all that the longest sentence needed
        options.enable_mem_pattern = False
        session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        pools = {"now": ThreadPoolExecutor(1), "later": ThreadPoolExecutor(1, initializer=give_way)}
        for job in map(json.loads, sys.stdin.buffer):
            pools[job["priority"]].submit(self._render, session, job)

    def fail(self, error: Exception) -> NoReturn:
        with suppress(OSError):
            self._send(f"{' '.join(str(error).split()) or type(error).__name__}\n".encode())
        os._exit(1)

    def _render(self, session: Any, job: dict[str, Any]) -> None:
        symbols = job["symbols"]
        inputs = {"input": [symbols], "input_lengths": [len(symbols)], "scales": job["scales"]}
        try:
            sound = session.run(None, inputs)[0].tobytes()
            self._send(f"{job['priority']} {len(sound)}\n".encode() + sound)
        except Exception as error:  # ONNX Runtime's errors have no common class
            self.fail(error)

    def _send(self, data: bytes) -> None:
        with self._writing:
            self._parent.write(data)
            self._parent.flush()


def give_way() -> None:
    """So that it never holds up the recogniser. Only Linux can slow one thread by itself."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
            os.nice(15)


def main(model: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    server = PiperServer(os.fdopen(os.dup(1), "wb"))
    os.dup2(2, 1)  # libraries print
    try:
        if sys.platform == "linux":  # or glibc keeps each thread's largest buffers for good
            ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 4 << 20)
        server.serve(model)
    except Exception as error:
        server.fail(error)
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
