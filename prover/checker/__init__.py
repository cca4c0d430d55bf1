"""The certificate checker: all the code that a reader has to trust.

It uses the standard library only and imports nothing outside this folder, so a copy of the folder runs alone as
``python -S -m checker CERTIFICATE``. ``docs/trust.md`` has the argument that its steps are enough.
Read it in this order:

1. ``certificate`` and ``refutation``: the steps.
2. ``problem``, ``problem_file``, ``scene_file`` and ``integers``: which colourings are solutions.
3. ``claim``, ``classes`` and ``reflections``: what has to be refuted for a claim to be true.
4. ``meanings``: what each variable says of a solution.
5. ``rules``, and then ``sums``, ``cuts``, ``walls``, ``crossings``, ``depths`` and ``symmetry``: why each
   clause holds.
6. ``replay``: why the clauses cannot all hold.
7. ``parts``: why refutations of cubes, each checked alone, add up to one.
8. ``sweep`` and ``sweep_plan``: the other kind of evidence, which counts or optimises by taking the vertices in turn.
   ``memory`` keeps it within a limit.
9. ``family`` and ``family_file``: a problem for every n. ``formula`` is a claim about those, in the terms of
   ``sequences``. ``family_plan`` and ``transfer`` sweep a block once, and ``pumping`` says why that serves for ever.
10. ``statement``, ``sentences`` and ``names``, and for a family ``formula_words`` and ``family_sentences``: the words
    that are printed.

``strict`` has the few functions with which they all read untrusted JSON, and ``grids`` has the geometry of a board.
"""

from .certificate import Report, certificates_in, check

__all__ = ["Report", "certificates_in", "check"]
