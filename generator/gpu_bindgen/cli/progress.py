"""The progress bar that a terminal shows while headers are fetched."""

import sys
from contextlib import ExitStack

import click


class ProgressBar:
    """A `fetch.progress.Progress` callback that draws a bar on stderr, a new one for each batch of downloads."""

    def __init__(self) -> None:
        self._open_bar = ExitStack()

    def __call__(self, arrived: int, total: int) -> None:
        if arrived == 0:
            bar = click.progressbar(
                length=total, label="Fetching headers", file=sys.stderr, hidden=not sys.stderr.isatty()
            )
            self._bar = self._open_bar.enter_context(bar)
        else:
            self._bar.update(1)
        if arrived == total:
            self.close()

    def close(self) -> None:
        """End the bar's line and show the cursor again, also if the fetch failed."""
        self._open_bar.close()
