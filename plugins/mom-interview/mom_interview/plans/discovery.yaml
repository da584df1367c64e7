# The policy for any script: its questions in order, and one push for a real case after fluff or a shrug.
plan: discovery
takes: script
export: transcript
probes:
  - name: specific
    signal: fluff
    text: When was the last specific time that this came up? Walk me through what you did.
  - name: blank
    words: [dunno, idk, "don't know", dont know, do not know, no idea, no clue, not sure, unsure, "can't say", hard to say, "can't remember", "don't remember"]
    most_words: 5
    text: That's fine. Think of the most recent time, even roughly. What happened?
