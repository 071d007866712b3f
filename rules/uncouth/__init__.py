"""Uncouth, by Wordman: every action is a test against a defense value."""
