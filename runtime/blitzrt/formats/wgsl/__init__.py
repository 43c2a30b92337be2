"""Reads as much of a user's WGSL as it takes to join it to ours. wgpu checks the rest."""
