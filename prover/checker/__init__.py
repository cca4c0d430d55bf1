"""The certificate checker: all the code that a reader has to trust.

It uses the standard library only and imports nothing outside this folder, so a copy of the folder
runs alone as ``python -S -m checker CERTIFICATE``. Read it in this order: ``certificate`` (the
steps), ``problem``, ``claim``, ``meanings``, ``rules``, ``walls``, ``symmetry``, ``replay``,
``statement``. ``docs/trust.md`` has the argument that these steps are enough.
"""

from .certificate import Report, certificates_in, check

__all__ = ["Report", "certificates_in", "check"]
