"""Reports the changes between two releases: `compare` finds them, and `formats` prints them."""
