"""What the stand-ins for the libraries of TSS's games keep between calls."""
