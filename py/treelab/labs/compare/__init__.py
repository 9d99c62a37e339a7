"""Which method wins? Every method on one sample, or the mean and spread over several."""
