"""The errors that prover raises on purpose."""


class ProverError(Exception):
    """Something that a user should be told in one line."""


class InputError(ProverError, ValueError):
    """A problem, solution, option or folder that cannot be used as given."""


class CertificationError(ProverError):
    """A back end's answer failed its check. This is a bug in prover or in a solver, and no answer is given."""
