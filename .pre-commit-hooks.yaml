- id: mom
  name: mom
  description: Find hypothetical, leading, opinion and pricing questions in interview scripts.
  entry: mom lint --force-exclude --allow-empty
  args: [--quiet]
  language: python
  # Only files that say what they are, so that a README or a changelog is never judged as a script.
  files: (?i)(^|/)(interviews?/.*|[^/]*(interview|(discussion|topic|research|call)[-_ ]guide|questions|screener)[^/]*|guide|script)\.(md|txt|prompt|docx|pdf|csv|tsv|xlsx)$
  require_serial: true
- id: mom-prompts
  name: mom prompts
  description: Check an AI agent's prompts, tools and messages. Name the plugin mom-prompts in additional_dependencies.
  entry: mom prompts --allow-empty
  args: [--quiet]
  language: python
  files: (?i)(^|/)(prompts?/.*|[^/]*(prompt|tools)[^/]*|AGENTS|CLAUDE|SKILL)\.(md|txt|json|ya?ml|py|[jt]s)$|\.prompt$
  require_serial: true
