"""What a model can state: a file for each kind, which says what it means and how it is lowered.

A kind's `holds` is its meaning, written as plainly as can be. Its `lower` writes it as the counts, differs and
connected colours of a flat Problem. The two share no code, and every solution of the second is tested by the first.
`statement` has what they all have in common, and `lowering` the flat problem while it is being written.
"""
