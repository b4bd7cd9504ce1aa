"""A duel at full depth: every action and die, under the classic rules."""
