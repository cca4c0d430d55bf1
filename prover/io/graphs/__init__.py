"""Graph files. Each reader makes a Graph in the file's own names, and `graph` takes that to a Problem."""
