"""From one `Unit` for each release to one `Api`: patch, select, merge, and the analyses that outputs share."""
