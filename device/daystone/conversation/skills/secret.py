"""Hiding whatever has just been said or told."""

from daystone.conversation.actions.hiding import make_secret

ROUTES = {"secret": make_secret}
