"""Parts of screens: each paints itself and says which keys it takes."""
