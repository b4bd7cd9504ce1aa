"""An administrator's approval of a club, named for the charters that the AADA gave its chapters.

`operations` approves or suspends a club, and lifts a suspension. To decline one is to suspend it.
`isolation` keeps an unapproved club out of others' writes, and the website hides it from readers.
"""
