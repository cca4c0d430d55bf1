"""Each module here is one genre, named as on puzz.link, and defines `GENRE`: nothing else lists it."""
