"""The parts of the Review page, which the study's lead sees. Reviewers have a page of their own."""
