"""What gathers the features."""
