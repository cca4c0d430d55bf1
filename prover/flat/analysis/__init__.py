"""What can be read off a Problem, wherever it came from: its grid, its symmetries, its cliques and its kernel."""
