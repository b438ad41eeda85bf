#!/usr/bin/env python
"""`python manage.py X` in a checkout is `pitboard X` when installed."""

from pitboard.cli import main

if __name__ == "__main__":
    main()
