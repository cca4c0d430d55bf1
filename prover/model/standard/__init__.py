"""Standard problems, each a function of its parameters. They need no lowering, so they are stated flat."""
