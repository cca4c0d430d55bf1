"""Put one question to the same problems under different configurations, and record what each run cost.

There is one table, with a row for each run, and `rows` has its columns. A `study` begins a row for each problem, each
of the `configurations` and each seed, and fills in the rest by carrying the run out. `results_file` writes and reads
the rows, with their `provenance`. The rest need only rows, so they work on a saved file too: `disagreement`, `summary`,
`charts` and `latex`. `api` has the functions that Python users call.
"""
