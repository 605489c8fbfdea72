"""The command line, for any bundled suite of claims; see docs/commands.md."""

from verify.commands.app import build_app
from verify.commands.suite import Suite, refuse

__all__ = ["Suite", "build_app", "refuse"]
