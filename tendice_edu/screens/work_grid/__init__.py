"""The grid of pupils by questions, which other screens embed: live work, and marking paper."""
