"""What single games add to the pages."""
