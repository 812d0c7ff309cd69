"""From signals' regions to findings and a verdict."""
