"""Finds the changes between two releases, for `bindgen diff`, `bindgen update` and the reference."""
