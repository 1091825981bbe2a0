version: "2"
run:
  build-tags: [urfave_cli_no_docs, external, puppetdb]
linters:
  default: standard
  enable: [errorlint, misspell, unconvert, nolintlint, revive, lll]
  settings:
    lll:
      line-length: 130
    misspell:
      ignore-rules: [initialise, behaviour, colour]
    staticcheck:
      # Errors are sentences for users, and Ruby's and Puppet's own begin with a capital.
      checks: [all, -ST1005, -QF1001, -QF1008]
    revive:
      rules:
        - name: exported
          arguments: [disable-checks-on-methods]
        - name: package-comments
        - name: indent-error-flow
        - name: superfluous-else
        - name: unreachable-code
        - name: receiver-naming
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
