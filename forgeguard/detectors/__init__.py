"""What each category's finding says: its box, details and explanation."""
