"""Shows a download on standard error, for when people are waiting for it."""

from collections.abc import Iterator
from contextlib import contextmanager

import rich.progress
from rich.console import Console

from assistant.downloads.sources import ShowProgress


@contextmanager
def progress_bar(name: str) -> Iterator[ShowProgress]:
    """Where standard error is no terminal, each tenth gets a line instead."""
    console, tenths_told = Console(stderr=True, markup=False, highlight=False), 0
    with rich.progress.Progress(
        console=console, redirect_stdout=False, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(name, total=1)

        def show(share: float, wait_s: float) -> None:
            nonlocal tenths_told
            bar.update(task, completed=share)
            if wait_s:
                console.print(f"The server is busy or cut us off. Trying again in {wait_s} s.")
            elif not console.is_terminal and int(10 * share) > tenths_told:
                tenths_told = int(10 * share)
                console.print(f"{name}: {10 * tenths_told}%")

        yield show
