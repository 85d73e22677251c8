"""Code that several back ends share."""
