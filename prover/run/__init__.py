"""Running things: child processes, workers, outside programs, plugins, and the files that they leave."""
