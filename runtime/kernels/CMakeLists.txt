# The pixel kernels: a shared library that Python loads through cffi.
