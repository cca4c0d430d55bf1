"""The flat Problem, to which every model is lowered and about which every certificate is, and what can be read off it."""
