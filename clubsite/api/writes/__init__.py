"""The API's writes. Each is an input, and a few lines around the service that the panel calls."""
