'''The benchmarks: `python -m bench [names] [--quick]`.

Each module here is one benchmark, with its method in its docstring and one function:

    """What is measured, against what, and how."""

    from bench.framework import Session, best_times

    def run(session: Session) -> None:
        times = best_times({"ours": ours, "peer": peer}, seconds=1 if session.quick else 5)
        table = session.table("Sorting")
        table.speedup("1,000 names", times["ours"], times["peer"], against="qsort", at_least=2)

A figure is a ratio to a peer in the same run, and outputs are compared before they are timed. A
wrong output raises, which fails the run, and so does a ratio below its floor. A missed target never
does.

CI makes a `--quick` run of those that have floors. It should take about 20 seconds for each.
'''
