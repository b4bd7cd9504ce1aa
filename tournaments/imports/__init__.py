"""From a parsed sheet to events: the plan, its preview, and the job that runs it."""
