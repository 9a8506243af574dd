"""How Koma-80 is installed and made into wheels. This package is not itself installed."""
