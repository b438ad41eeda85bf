"""Luck told from skill: each driver's turns over expectation, as dice, decisions and traffic."""
