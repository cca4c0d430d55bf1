"""Running things: child processes, workers, outside programs, plugins, and the files that they leave.

There is one way to run a child process. `child` is the parent's side of it, and `work` is the child's. On that are
built `workers`, for jobs side by side, and `measuring`, for what a run costs. `cleanup` sees that nothing is left.
"""
