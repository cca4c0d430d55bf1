"""The layouts of links, pzprv3 files and typed grids. What their characters mean is for each genre to say."""
