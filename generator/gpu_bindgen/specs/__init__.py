"""Readers for the YAML files that bindgen takes: the config, specs, overrides, locks and a fake's answers."""
