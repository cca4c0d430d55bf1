"""Pencil puzzles: their links and files, their genres' rules, and which of their clues matter."""
