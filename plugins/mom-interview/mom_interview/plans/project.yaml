# Scope a coding task. The type comes before the framework, because a script needs none.
plan: project
export: prompt
most_options: 6
questions:
  - id: language
    topic: Language
    text: Which language should it be written in?
    options:
      - {label: Rust, hints: [rust, cargo], files: [Cargo.toml]}
      - {label: Go, hints: [golang, in go, a go, go service, go module, go cli, go api], files: [go.mod]}
      - {label: Python, hints: [python, django, flask, fastapi], files: [pyproject.toml, setup.py, requirements.txt]}
      - {label: TypeScript, hints: [typescript], files: [package.json + tsconfig.json]}
      - {label: JavaScript, hints: [javascript, node, nodejs], files: [package.json]}
  - id: type
    topic: Project type
    text: What kind of thing is it?
    options:
      - {label: CLI tool, hints: [cli, command line, command-line, terminal]}
      - {label: Web API, hints: [api, rest, graphql, backend, endpoint, server]}
      - {label: Frontend, hints: [frontend, front-end, ui, website, dashboard, react, vue]}
      - {label: Library, hints: [library, package, sdk, crate]}
      - {label: Full stack, hints: [full stack, full-stack, fullstack, web app]}
      - {label: Script, hints: [script, one-off]}
  - id: framework-python
    topic: Framework
    text: Which framework?
    when: {language: [Python]}
    unless: {type: [Script]}
    options:
      - {label: FastAPI, hints: [fastapi], suggested_when: {type: [Web API]}}
      - {label: Django, hints: [django], suggested_when: {type: [Full stack]}}
      - {label: Flask, hints: [flask]}
      - {label: Typer, hints: [typer], suggested_when: {type: [CLI tool]}}
      - {label: None, suggested_when: {type: [Library]}}
  - id: framework-js
    topic: Framework
    text: Which framework?
    when: {language: [TypeScript, JavaScript]}
    unless: {type: [Script]}
    options:
      - {label: React, hints: [react], suggested_when: {type: [Frontend]}}
      - {label: Vue, hints: [vue]}
      - {label: Next.js, hints: [next.js, nextjs], suggested_when: {type: [Full stack]}}
      - {label: Express, hints: [express], suggested_when: {type: [Web API]}}
      - {label: None, suggested_when: {type: [Library, CLI tool]}}
  - id: framework-rust
    topic: Framework
    text: Which framework?
    when: {language: [Rust]}
    unless: {type: [Script]}
    options:
      - {label: Axum, hints: [axum], suggested_when: {type: [Web API]}}
      - {label: Actix Web, hints: [actix]}
      - {label: Clap, hints: [clap], suggested_when: {type: [CLI tool]}}
      - {label: None, suggested_when: {type: [Library]}}
  - id: framework-go
    topic: Framework
    text: Which framework?
    when: {language: [Go]}
    unless: {type: [Script]}
    options:
      - {label: Gin, hints: [gin], suggested_when: {type: [Web API]}}
      - {label: Chi, hints: [chi]}
      - {label: Cobra, hints: [cobra], suggested_when: {type: [CLI tool]}}
      - {label: None, suggested_when: {type: [Library]}}
  - id: testing
    topic: Testing
    text: How should it be tested?
    default: Tests after
    options:
      - {label: TDD, description: Write the tests first., hints: [tdd, test-driven]}
      - {label: Tests after, description: Write them once it works.}
      - {label: Minimal, description: The main path only.}
      - {label: None, hints: [no tests]}
  - id: location
    topic: Output location
    text: Where should it go?
    unless: {language: ["@detected"]}
    default: This folder
    options: [This folder, A new folder]
  - id: path
    topic: New folder
    text: What is the path of the new folder?
    when: {location: [A new folder]}
  - id: scope
    topic: Scope
    text: About how big is it?
    options:
      - {label: Under 100 lines, suggested_when: {type: [Script]}}
      - 100–500 lines
      - 500–2,000 lines
      - Over 2,000 lines
  - id: notes
    topic: Notes
    text: Is there anything else to know?
