"""The orders of a race night, in plain Python. Drivers and teams are named by their ids."""
