"""What a site holds besides its pages: libraries, Python in archives, and the offline copy."""
