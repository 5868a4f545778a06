"""Word families: which words are forms of one another, or made from one another."""
