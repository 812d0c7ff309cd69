"""From a file to its pages, one at a time and within limits."""
