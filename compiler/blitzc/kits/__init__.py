"""A kit is what building for a target needs and blitzc's installation lacks.

Its parts are fetched or made on first need, and kept in the cache.
"""
