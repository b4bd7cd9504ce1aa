"""Each folder here is a scenario, and is found by being here."""
