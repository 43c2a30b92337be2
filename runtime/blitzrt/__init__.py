"""The Python host that a compiled program starts when it first needs it. All of it is private."""
