"""Seeded calls of cuBLAS's and hipBLAS's routines, and a stand-in that passes them to reference BLAS."""
