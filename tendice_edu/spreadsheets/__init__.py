"""Tables as teachers save them: reading any of them, and writing CSV that Excel opens."""
