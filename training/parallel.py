"""Run the slow stages on every core."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import TypeVar

from threadpoolctl import threadpool_limits

T = TypeVar("T")

CORES = os.cpu_count() or 1


def in_parallel(jobs: Iterable[Callable[[], T]]) -> list[T]:
    """Each job gets a new process: espeak breaks when it is started twice in one."""
    with ProcessPoolExecutor(CORES, get_context("spawn"), max_tasks_per_child=1) as pool:
        return list(pool.map(_on_one_core, jobs))


def _on_one_core(job: Callable[[], T]) -> T:
    with threadpool_limits(1):
        return job()
