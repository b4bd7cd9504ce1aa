"""An administrator's approval of a club, named for the charters that the AADA gave its chapters.

`operations` approves, suspends and restores a club. Declining a new club is suspending it.
`isolation` keeps an unapproved club out of others' writes, and the website hides it from readers.
"""
