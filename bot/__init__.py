"""Battlewheel: the rules, put on Discord."""
