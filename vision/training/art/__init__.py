"""What gets printed on rendered dice: openly licensed icons and fonts, and invented symbols."""
