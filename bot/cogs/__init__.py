"""Slash commands, buttons and modals. Each hands its options to one action."""
