"""The flat Problem, to which every model is lowered, and what can be read off it. Every certificate is about one."""
