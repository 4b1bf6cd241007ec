"""The pictures that a chat shows for a link."""
