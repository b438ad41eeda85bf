"""What every audience shares: form fields, look-ups, caching and formats."""
