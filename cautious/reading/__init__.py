"""From a file to typed columns: formats, then layout, then values."""
