"""What the games' compiled inner loops share."""
