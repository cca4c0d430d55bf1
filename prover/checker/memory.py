"""A limit on the memory of a sweep, whose tables can be far larger than the certificate that asks for them."""

MEGABYTE = 2**20
DEFAULT_LIMIT = 2048  # megabytes


class TooWide(MemoryError):
    """The sweep needs more memory than it is allowed. That says nothing of whether the claim is true."""


class Memory:
    """An account, in bytes. A sweep holds its plan, and what it has made in this step and in the one before."""

    def __init__(self, limit: int) -> None:
        self.left = limit
        self._in_last_step = 0
        self._in_this_step: int | None = None

    @classmethod
    def of_megabytes(cls, megabytes: float) -> "Memory":
        return cls(int(min(megabytes * MEGABYTE, 2**60)))

    def take(self, size: int) -> None:
        self.left -= size
        if self._in_this_step is not None:
            self._in_this_step += size
        if self.left < 0:
            raise TooWide

    def require(self, size: int) -> None:
        """For what is needed only for a moment."""
        if size > self.left:
            raise TooWide

    def next_step(self) -> None:
        self.left += self._in_last_step
        self._in_last_step, self._in_this_step = self._in_this_step or 0, 0
