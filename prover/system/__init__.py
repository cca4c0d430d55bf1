"""Dealing with the operating system: processes, outside programs, clusters and files."""
