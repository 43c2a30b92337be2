"""Debugging in editors. The debug adapter of gdb or LLDB runs, stops and steps the program. This
stands between it and the editor, and puts what is shown into Blitz's terms.

session       the editor's requests, and the adapter's events
adapters      finding an adapter, and talking to it
debuggee      building the program, and its functions and lines
memory        its values, while it is stopped
variables     how they are shown
evaluation    Blitz expressions, for watches and conditions
wire          the protocol's messages
"""
