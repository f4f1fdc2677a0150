"""From bytes to text: formats, archives and LMS layouts."""
