"""One reader for each character format, and the export."""
