"""Fictional documents, printers and scanners, forgeries and channels."""
