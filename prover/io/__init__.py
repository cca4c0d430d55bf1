"""Text to Problem, a file for each format.

A reader takes what its format defines, as ordinary programs save it. Where two readings remain and their answers could
differ, it raises InputError, names both, and says how to settle it. It never picks one and warns.

To add a format, write a module with a function `entries`, as `reading.Reader` describes, and give it a line in the
table `prover.sources.formats.FORMATS`. A format for one graph needs only a function from bytes to a Graph.
"""
