class PublishError(Exception):
    """Why nothing was published, in words for the publisher."""
