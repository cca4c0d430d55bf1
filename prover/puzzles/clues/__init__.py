"""Which of a puzzle's clues matter?

`drafts` lists the clues of a puzzle or of any other problem, and states it without some of them. `trials` says whether
such a problem has the same one solution, using `switched` where one solver can serve for them all. `question` puts
those together, and has the result certified. What the trials find is not itself certified.
"""

from .question import clues

__all__ = ["clues"]
