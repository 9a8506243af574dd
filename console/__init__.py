"""The Koma-80 machine."""
