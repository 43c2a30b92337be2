"""Textures on the card. blitzrt.textures decides what goes there, and when."""
