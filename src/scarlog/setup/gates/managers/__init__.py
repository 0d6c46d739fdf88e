"""The hook managers whose configuration the commit gate joins. `table.py` lists them."""
