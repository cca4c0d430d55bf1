"""Compiled inner loops. Each is the twin of some plain Python, which is the definition and is used in its absence.

They are built when prover is installed, if there is a C++ compiler.
"""
