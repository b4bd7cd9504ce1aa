"""Django imports this module, and each of these registers its own pages in the admin site."""

# First, since ours take one of its pages away.
import django.contrib.auth.admin  # noqa: F401

import website.accounts.admin
import website.desk.admin
import website.desk.log
import website.identity.admin  # noqa: F401
