"""Servers for the programmer's own editor."""
