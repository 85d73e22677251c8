"""Audits the contracts: finds where they contradict the header's documentation, and the pointers that have none.

`wording` finds keywords in the documentation. `parameters` and `fields` check one function or one struct against them,
and `library` does that for every release.
"""
