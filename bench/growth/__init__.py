"""How costs grow: each case is timed at two sizes, and ten times the work may take twelve times as
long. The modules here each have a kind of case, and their method.
"""

from bench.framework import Session
from bench.growth import run_time


def run(session: Session) -> None:
    run_time.run(session)
