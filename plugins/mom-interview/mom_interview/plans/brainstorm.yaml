# Settle an approach. The depth follows the intent.
plan: brainstorm
export: progress
reads_progress: true
intents:
  TRIVIAL: {least: 1, most: 2}
  REFACTOR: {least: 3, most: 5}
  MID_SIZED: {least: 3, most: 7}
  GREENFIELD: {least: 5, most: 10}
default_intent: MID_SIZED
stop_words: [done, proceed, skip, enough, that's all, continue, next]
recap: true
probes:
  - name: other
    on_other: true
    rounds: 5
    text: You said “{words}”. What does that mean for this work?
    options: [That says it all, I am not sure yet]
questions:
  - id: outcome
    topic: Outcome
    text: What should be different when this is done?
    options: [Something new is possible, Something broken works, The code is easier to change]
  - id: priority
    topic: Priority
    text: When they pull apart, which wins?
    options: [Shipping soon, Simple code, Speed at run time, Room to extend]
  - id: compatibility
    topic: Compatibility
    text: How much existing behaviour may change?
    options: [None of it, Internals only, Anything that has a migration]
  - id: proof
    topic: Proof
    text: What will show that it works?
    options: [Automated tests, A manual check, A measurement in production]
  - id: audience
    topic: Audience
    text: Who is it for?
    options: [End users, Other developers, Operators, Only me]
  - id: dependencies
    topic: Dependencies
    text: May it bring in new dependencies?
    options: [No, Small and well-kept ones, Whatever helps]
  - id: failure
    topic: Failure
    text: When something goes wrong, what should it do?
    options: [Stop and say so, Retry, Carry on with less]
  - id: data
    topic: Data
    text: What does it store?
    options: [Nothing, Files, Rows in a database that exists, Something new]
  - id: rollout
    topic: Rollout
    text: How does it reach people?
    options: [All at once, Behind a flag, In stages]
  - id: lifetime
    topic: Lifetime
    text: How long must it last?
    options: [It is an experiment, Months, Years]
approaches:
  - name: Smallest change
    description: Extend what is there, and touch as little as possible.
    trade_offs: Quick to make and to review, but it keeps today's weaknesses.
    recommended: true
  - name: Reshape first
    description: Refactor the code around it, and then add the change.
    trade_offs: A cleaner result, but slower and with more to review.
  - name: Build alongside
    description: Write a new part next to the old one, and switch over.
    trade_offs: Easy to undo, but there are two paths to keep until the switch.
