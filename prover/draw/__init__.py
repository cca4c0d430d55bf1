"""Drawing problems and solutions. A picture is one list of `shapes`.

`board`, `graph` and `charts` make pictures, as the puzzles and `explain` do, and `figures` sets several side by side.
`characters` renders a picture for the `terminal`, `svg` for a file or a page, and `image_files` as PNG or PDF. Only the
last needs matplotlib, which is slow to import, so it is imported only when it is used.
"""
