"""Expectation, spread and covariance."""
