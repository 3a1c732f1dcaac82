"""What is found out from ranked keyphrases, as plain data. Nothing here stores or draws anything."""
