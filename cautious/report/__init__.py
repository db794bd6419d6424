"""What users take away: the HTML report, the slide, and tables of predictions."""
