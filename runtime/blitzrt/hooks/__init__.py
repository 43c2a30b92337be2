"""The functions that C calls through BB_HOOK. They are written like commands."""
