"""The commissioner's panel: task pages inside the Django admin."""
