"""What the ctypes and Cython back ends share: the tables, the choice of runtime files, and the functions' code."""
