"""Hiding whatever has just been said or told."""

from daystone.conversation.actions.hiding import make_secret
from daystone.conversation.skill import Kind, Skill

SKILLS = {Skill("secret", Kind.CONTROL): make_secret}
