"""Pages about scenarios. None of them names one."""
