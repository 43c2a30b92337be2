"""Programs for those who work on blitzc. They are not installed with it."""
