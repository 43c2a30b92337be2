"""Finds fonts by the names that Windows knows them by, and draws their glyphs as it would."""
