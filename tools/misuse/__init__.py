"""Calls every declared command with bad handles and extreme values, and then uses the results.

arguments.py has the values, cases.py combines them into calls, and program.py generates one Blitz
program that makes whichever call it is sent. session.py runs that and judges what it says.
forgiven.py says which bad handles are no error.
"""
