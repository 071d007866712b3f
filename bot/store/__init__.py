"""Tables, the transaction and the journal."""
