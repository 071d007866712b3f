"""One function for each thing that a person can do: check who, load, apply a rule, save."""
