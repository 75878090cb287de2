"""Running a learner's lab, and saying what is wrong with it."""
