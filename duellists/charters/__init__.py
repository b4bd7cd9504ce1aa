"""An administrator's approval of a club, named for the charters that the AADA gave its chapters.

`operations` approves, suspends and restores a club. Declining a new club is suspending it.
`middleware` hides an unapproved club from readers, and `isolation` keeps it out of others' writes.
"""
