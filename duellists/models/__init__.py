"""The app's tables. They are together because most of them refer to one another."""

import duellists.models.accounts
import duellists.models.careers
import duellists.models.claims
import duellists.models.clubs
import duellists.models.elsewhere
import duellists.models.former_slugs
import duellists.models.leaders
import duellists.models.merge_requests
import duellists.models.ratings
import duellists.models.roster
import duellists.models.tombstones  # noqa: F401
