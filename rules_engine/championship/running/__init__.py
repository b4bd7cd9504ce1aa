"""Every check on running a championship: entries, check-in, draws and seats."""
