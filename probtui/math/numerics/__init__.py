"""Arrays, exact fractions, special functions, roots and integrals."""
