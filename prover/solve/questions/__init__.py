"""The questions that can be asked of a Problem. Each is a `Query`: a function from a Problem to `events`."""
