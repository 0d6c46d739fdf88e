"""Every question that we ask git."""
