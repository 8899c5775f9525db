"""The routes that play games and look back at them."""
