"""Parses the structure of one declaration, without resolving any name in it."""
