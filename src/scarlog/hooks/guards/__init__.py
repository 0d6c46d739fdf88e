"""What refuses a call: rules, credentials and loops."""
