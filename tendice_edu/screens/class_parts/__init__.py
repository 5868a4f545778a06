"""What the teacher’s screens share: choosing pupils, an activity’s options, and setting work."""
