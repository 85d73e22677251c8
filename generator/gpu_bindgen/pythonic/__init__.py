"""Decides the Pythonic layer's names, and which symbol each function calls. It renders nothing."""
