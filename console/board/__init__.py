"""The parts that `Machine` is made of, and ways to read them by the names in a cart."""
