"""Pinned headers, from the package index into the user's cache."""
