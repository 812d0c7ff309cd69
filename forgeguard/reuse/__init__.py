"""Pages seen before: the index of earlier claims, and alignment."""
