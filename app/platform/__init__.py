"""What any site needs: a database, threads for searches, HTTP and settings."""
