"""`bindgen update`: `pins` finds what the lock lacks, and `review` reads the new headers."""
