"""Downloading pinned headers from a package index into the user's cache."""
