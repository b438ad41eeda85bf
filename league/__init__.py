"""Leagues, their people and seasons, official results, rulings and standings."""
