"""Describes each call's parameters as data that C can walk. A fake library writes by it, and a tracer reads by it."""
