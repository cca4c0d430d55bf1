"""What becomes of a problem without some of its rules or clues. No proof is kept of any of this."""
