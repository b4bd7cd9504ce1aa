"""Clubs, their roles, and invitations to take one."""
