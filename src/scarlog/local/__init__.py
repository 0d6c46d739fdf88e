"""The local state and the bundles. All their SQL is here."""
