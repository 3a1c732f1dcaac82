"""What the server and the Review page must agree on about reviewers' links."""

# A link is this path and the reviewer's token. Links that were sent out must keep working.
LINK_PREFIX = "/r/"

# The server adds this header to the owner's requests: where reviewers can reach it, if they can.
LINK_ORIGIN_HEADER = "x-keyx-link-origin"
