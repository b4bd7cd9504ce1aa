"""What needs the person who is signed in: its API, and the links in its e-mail."""
