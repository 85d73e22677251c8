"""What the ctypes and Cython back ends share: the tables, the support code, and the Pythonic layer's text."""
