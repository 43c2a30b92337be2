"""How costs grow: each case is timed at two sizes, and ten times the work may take twelve times as
long. `run_time` has the method.
"""

from bench.framework import Session
from bench.growth import run_time


def run(session: Session) -> None:
    run_time.run(session)
