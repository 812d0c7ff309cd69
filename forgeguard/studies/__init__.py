"""The papers' comparisons, run again on our data. Each module with a `run` is one study."""
