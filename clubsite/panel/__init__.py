"""The commissioner's panel: pages inside the Django admin."""
