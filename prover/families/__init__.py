"""Questions about every n: from a script to the family that it states, and from that to a certified formula."""
