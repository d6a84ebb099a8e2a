"""What every part uses: errors, reading, batching, the console and the cache."""
