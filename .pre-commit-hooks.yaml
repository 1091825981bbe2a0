# Hooks for https://pre-commit.com: see docs/commands/check.md.
- id: purser-check
  name: purser check
  description: Parse and validate Puppet code, Hiera data, and CloudFormation and Heat templates.
  entry: purser check
  language: golang
  files: &files \.(pp|epp|erb|ya?ml|eyaml|json|conf|template|hot)$
  exclude: &fixtures (^|/)spec/fixtures/
  require_serial: true # purser uses every core itself

- id: purser-check-installed
  name: purser check
  description: The same with the purser that is on the PATH, so nothing is built.
  entry: purser check
  language: system
  files: *files
  exclude: *fixtures
  require_serial: true
