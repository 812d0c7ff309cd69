"""Figures on labelled sets, and tuning."""
