"""Runs the outputs as programs of other platforms. docs/hardware.md describes it."""
