"""Back ends. Each renders a `Model`, decides no fact of its own, and imports no other back end.

`registry` lists them, and docs/templates.md says how to write one.
"""

DEFAULT = ("ctypes", "cython", "rust", "c")
"""What a job gets when it names no back end. Adding to this would fail `--check` in every such project."""
