"""Sockets and network games.

`sockets` has the three kinds of socket, and `table` their handles. A network game is a star: the
hosting program runs a `hub`, which relays the frames of `protocol` between members, and each
program, the host too, is a `member`. Both run on a thread of their own, so that a busy host holds
up nobody. `game` is the view from the program's thread.
"""
