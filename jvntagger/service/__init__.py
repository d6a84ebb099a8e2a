"""The socket service that Java had, with its client, and the HTTP service."""
