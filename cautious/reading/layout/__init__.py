"""Where the table stands in a grid: titles, header, body and footer."""
