"""From a question to its answer.

A question reaches its solver in five steps. The first three are in the caller's process.

1. A function of `prover.api`, or a command of `prover.cli`, picks a *query* from `questions`, such as `decide.prove`.
2. `prover.loading` turns what the user gave, be it a model, a file or a URL, into a Problem.
3. `supervisor.ask` starts a child process, which it can end at any moment, and runs the query there.
4. The query asks its `context` for a `search`, and that calls one of the `backends`. Most of those `encode` the Problem
   as clauses.
5. The query has its context certify what was found, and sends the answer back as one of its `events`. The supervisor
   then moves the certificate into place.

For a file of many problems, `batch` takes the place of steps 2 and 3, and hands each problem to a worker.
"""
