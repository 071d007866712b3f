"""An outcome, as one viewer may see it, turned into text, buttons and pictures."""
