"""Beyond the lessons: the distribution explorer, the calculator and the learner's own data."""
