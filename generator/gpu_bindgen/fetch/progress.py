"""The callback with which a caller follows downloads."""

from collections.abc import Callable

Progress = Callable[[int, int], object]
"""Called with the number of wheels that have arrived and the total: with 0 at the start, and then after each."""
