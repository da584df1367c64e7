- id: mom
  name: mom
  description: Find hypothetical, leading, opinion and pricing questions in interview scripts.
  entry: mom lint --force-exclude --allow-empty
  args: [--quiet]
  language: python
  # Only files that say what they are, so that a README or a changelog is never judged as a script.
  files: (?i)(^|/)(interviews?/.*|[^/]*(interview|discussion[-_ ]guide|questions|screener)[^/]*|guide|script)\.(md|txt|prompt|docx|pdf|csv|tsv|xlsx)$
  require_serial: true
