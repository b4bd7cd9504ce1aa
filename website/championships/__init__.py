"""Making, editing and closing a championship."""
