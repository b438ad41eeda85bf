"""Races that people play on the web, turn by turn, with the engine as their referee."""
