"""The Blitz Basic compiler."""
