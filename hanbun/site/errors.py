class SiteError(Exception):
    """Why a site can't be served or written, in words for its author."""
