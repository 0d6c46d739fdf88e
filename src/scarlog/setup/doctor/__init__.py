"""`doctor`: each known way in which the hooks and the gates do not run.

It changes no file of the work tree.
"""
