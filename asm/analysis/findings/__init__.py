"""The mistakes that a program's flow shows, one file for each family."""
