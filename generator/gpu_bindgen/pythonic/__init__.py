"""The Pythonic layer as data: its names, and how each function's arguments reach C. It renders nothing."""
