"""The reasoner: atoms in, rules, a ranking and its explanation out."""
