"""The reports behind the commands other than `generate`, such as `diff`, `show`, `update` and `verify`."""
