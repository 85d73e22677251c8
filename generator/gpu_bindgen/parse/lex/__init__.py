"""The lexical level of C: tokens, keywords, literals and attributes."""
