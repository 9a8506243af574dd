"""Importers, which turn the entries of cart.toml into ROM data and constants."""
