"""What a player can do. The pages and the API both go through these."""
