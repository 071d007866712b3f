"""The game, as pure functions on frozen values. Dice and the time are passed in."""
