"""The parts of `bindgen show`.

`subject` resolves a name, `facts` gives its C declarations, `overrides` the overrides that affect it, and `spellings`
its name in each output.
"""
