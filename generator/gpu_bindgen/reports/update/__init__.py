"""`bindgen update`: pins new releases, and reports what changed in them."""
