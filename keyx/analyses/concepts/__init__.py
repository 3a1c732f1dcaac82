"""What a whole corpus is about: its keyphrases merged into concepts, counted, mapped and compared."""
