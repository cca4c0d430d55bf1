"""Drawing problems and solutions.

`terminal` draws them as text, with `ruled_board` for a board that has borders. `figures` draws them with matplotlib,
with `board_panel` or `graph_panel` for each solution. `chosen` reads edges, tiles and regions off a solution, for
`chosen_text` and `chosen_panel` to draw. A puzzle whose genre has a look of its own is a `diagram`, for `diagram_text`
and `diagram_panel` to draw. `charts` plots tables and comparisons, and `image_files` turns any figure into SVG or PNG.
matplotlib is slow to import, so whatever needs it is imported only when it is used.
"""
