class SiteError(Exception):
    """Why nothing was published, in words for the publisher."""
