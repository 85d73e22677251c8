"""The YAML that describes libraries: specs, overrides and the lock."""
