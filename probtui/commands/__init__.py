"""One module for each group of subcommands, imported only when it is run."""
