"""Settings in, results out. The dashboard, the command line and notebooks all come through here."""
