"""The stages of `generate`: `catalog`, `build`, `render`, `cache` and `write`, which `run` calls in turn."""
