"""Builds the manual and the libraries' reference as a static site. `make docs` runs it."""
