"""Compares our pictures of glTF models with Blender's."""
