"""What a temporary tree needs beyond its files: installed packages, and writable caches."""
