"""Which plugins this process has: how they are named, found and loaded, and how other processes come to have them.

It knows nothing of what a plugin does. That is for `prover.plugins`, which is what their authors import.
"""
