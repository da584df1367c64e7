# The policy for any script: its questions in order, and one push for a real case after fluff.
plan: discovery
takes: script
export: transcript
probes:
  - name: specific
    signal: fluff
    text: When was the last specific time that this came up? Walk me through what you did.
