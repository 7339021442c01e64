"""One visitor's work on the server, kept in step with the address and with their browser."""
