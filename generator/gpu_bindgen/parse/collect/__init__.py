"""Chooses the declarations, types and macros that go into a `Unit`."""
