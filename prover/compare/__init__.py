"""Put one question to the same problems under different settings, each in a fresh process, and record what it cost.

A `study` is `instances` times `settings` times seeds. `running` turns each of its runs into a row, whose columns are in
`rows`. `results_file` saves the rows with their `provenance`. The rest read rows alone, so they work on a saved file
too: `disagreement`, `summary`, `plots` and `latex`. `api` has the functions that Python users call.
"""
