"""What crosses each call, as data that C can walk. A fake library answers through it, and a tracer reads through it."""
