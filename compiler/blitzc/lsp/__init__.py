"""The language server.

server, clients                      the protocol, and which thread does what
programs                             the programs that the open files belong to
snapshots, documents                 one analysis, and its positions as an editor counts them
problems, fixes, warning_fixes       diagnostics, and what mends them
completion, signatures, unfinished   what works on the line that is being typed
navigation, renaming, descriptions   what works on the name under the cursor
outline, colours, layout             what works on a whole file
"""
