"""The shelf, where a cart is chosen."""
