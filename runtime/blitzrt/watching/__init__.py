"""--watch, in the running program: patches from the compiler, and media that have changed."""
