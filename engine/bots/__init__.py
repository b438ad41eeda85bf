"""Drivers that are programs. A bot sees the race as a player does, and never the dice to come."""
