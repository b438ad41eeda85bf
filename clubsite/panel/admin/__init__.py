"""The admin's lists. Like the panel's pages, they change things only through services."""

from clubsite.panel.admin import changes, leagues, people, users

__all__ = ["changes", "leagues", "people", "users"]
