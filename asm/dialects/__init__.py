"""What other assemblers and other machines add to the language."""
