"""Reports as files: JSON, YAML, CSV, HTML and PDF."""
