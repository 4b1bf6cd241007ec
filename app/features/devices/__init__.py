"""Links that bring a player to another device, or back."""
