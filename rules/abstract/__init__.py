"""Abstract Exalted, from the Sol Invictus campaign: the gap in Essence does most of the work."""
