"""Programs that report what an output declares. Each runs in its own process, and imports nothing of bindgen."""
