"""What cells mean: numbers, dates, labels and their order."""
