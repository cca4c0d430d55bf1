"""Text in, Problem out. A family holds no clauses and no solver code."""
