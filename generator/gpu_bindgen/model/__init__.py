"""Patches, selects and merges each release's `Unit` into one `Api`, and holds the analyses that outputs share."""
