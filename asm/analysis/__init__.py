"""What tools need to know of a program."""
