"""Writes. Each service locks its league, checks, writes and logs, in one transaction."""
