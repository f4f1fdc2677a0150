"""Whose file this is: the layouts of LMS downloads and of plain folders."""
