"""What a person has chosen and found, as one value, and all that it can be written as."""
