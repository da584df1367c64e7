"""How much a finding matters."""

from typing import Literal

Severity = Literal["error", "warning", "advice", "kept", "off"]
"""An error or a warning can fail a run, and advice never does. A kept finding was accepted with a
reason, and is only listed. A rule or a check that is off finds nothing."""
