"""Random well-typed Blitz programs, each with the output that a reference evaluator expects."""
