def follow(link):
    """Click a link and wait until the next page has run its script."""
    with link.page.expect_event("load"):
        link.click()
