"""How often a question about the rules gets the right answer."""
