"""Lowers syntax trees to the IR's types, constants and symbols."""
