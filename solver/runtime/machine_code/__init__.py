"""From a kernel's Python to machine code that loads without numba.

numba compiles in a child process, the result is cached under a checksum, and llvmlite links it.
"""
