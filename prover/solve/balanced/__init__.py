"""What is known of balanced grids: which exist, how to write those down, and a table of them with certificates."""
