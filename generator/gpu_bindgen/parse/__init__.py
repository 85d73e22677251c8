"""From headers to the IR. pycparser is imported in this package alone.

`assemble` runs the stages in this order. Each may import only those before it.

    lex       tokens, keywords, literals and attributes
    cpp       the system's preprocessor, and its text split into chunks
    syntax    a chunk's outline, then pycparser's trees
    lower     trees to the IR's types and values
    comments  documentation, from the header's own text
    collect   the library's declarations and what they reach, as a `Unit`

A *configuration* is one of a spec's define sets. A *chunk* is the text of one top-level declaration.
A *key* names a type (`struct foo`). A file is *owned* if it is one of the library's own.
"""
