"""The Decide page, and the action that other pages show."""
