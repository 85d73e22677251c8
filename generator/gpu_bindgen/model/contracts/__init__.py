"""What each pointer means: which way it goes, how long it is, and how long it must live.

`kinds` and `extents` are the result. `matching` adds up the rules for a function, `parameters` and `functions` turn
that into its contract, and `fields` and `attributes` do the same for structs and for values behind a `void *`.
`values` gives each field and item its kind. `releases` does all of that for each release.
"""
