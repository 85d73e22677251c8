"""From headers to the IR. pycparser is imported in this package alone."""
