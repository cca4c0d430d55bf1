"""From a question to its answer.

`supervisor` runs one of the `questions` in a child process. The question starts a `search` on one of the `backends`,
most of which `encode` the Problem as clauses, and has its `context` certify what the search finds.
"""
