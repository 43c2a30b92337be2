"""Models in a running program: finding their files, and making entities of their descriptions."""
