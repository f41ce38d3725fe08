"""A reply for people: in words, as HTML and as pictures."""
