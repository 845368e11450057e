"""Finding tiles in a photo: by their difference from the table, or by their straight sides."""
