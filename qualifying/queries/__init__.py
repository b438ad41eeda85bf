"""Reads. `night.Night` gathers them for one round."""
