"""The command line: it parses flags, calls the pipeline or a report, and prints the result."""

from gpu_bindgen.cli.program import main

__all__ = ["main"]
