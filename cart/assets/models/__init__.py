"""Meshes, skeletons and motions, from text to what the geometry unit reads."""
