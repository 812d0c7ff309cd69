"""Training. The only importer of torch."""
