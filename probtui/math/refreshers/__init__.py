"""The calculus, logarithms and matrices that the course leans on."""
