"""Extracts Doxygen comments from headers, as plain text."""
