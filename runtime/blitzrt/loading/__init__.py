"""Loading and saving on other threads.

A load is a generator that runs on the program's thread. It hands slow work to `jobs`, and yields a
job before it takes the result. The `loader` resumes it once that job is done, or at once if its
handle is used, since taking a result waits for it. With the switch off, the same generator runs to
its end in the call and each job runs where it is taken, so both ways give the same result.
"""
