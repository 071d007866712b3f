"""Battlewheel's tests."""
