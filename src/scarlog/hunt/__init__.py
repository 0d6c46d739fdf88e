"""`hunt`: searching the code for more bugs of a known shape."""
