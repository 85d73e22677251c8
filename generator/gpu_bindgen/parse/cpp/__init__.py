"""Runs the C preprocessor, and splits its output into declarations."""
