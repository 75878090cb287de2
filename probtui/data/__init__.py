"""The learner's own data: from a file to rows, to a table, to columns, to a study and its screen."""
