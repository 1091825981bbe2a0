# The .deb and the .rpm. packaging/pack runs nfpm in a folder that holds the files, and sets the variables.
name: purser
arch: ${PACKAGE_ARCH}
version: ${PACKAGE_VERSION}
version_schema: none
release: "1"
section: admin
priority: optional
maintainer: The purser authors
license: Apache-2.0
description: |-
  compiler for Puppet code, CloudFormation and Heat templates
  purser compiles infrastructure code into a catalog of resources, a map of
  their edges and a log, and says what a change does to them. It applies nothing.
recommends: [git]
suggests: [ruby]
rpm:
  buildhost: localhost
umask: 0o022
contents:
  - {src: purser, dst: /usr/bin/purser, file_info: {mode: 0o755}}
  - {src: purser.1.gz, dst: /usr/share/man/man1/purser.1.gz}
  - {src: completions/purser.bash, dst: /usr/share/bash-completion/completions/purser}
  - {src: completions/purser.fish, dst: /usr/share/fish/vendor_completions.d/purser.fish}
  - {src: completions/purser.zsh, dst: /usr/share/zsh/vendor-completions/_purser, packager: deb}
  - {src: completions/purser.zsh, dst: /usr/share/zsh/site-functions/_purser, packager: rpm}
  - {src: LICENSE, dst: /usr/share/doc/purser/copyright, packager: deb}
  - {src: LICENSE, dst: /usr/share/licenses/purser/LICENSE, packager: rpm}
  - {src: NOTICES, dst: /usr/share/doc/purser/NOTICES}
  - {src: README.md, dst: /usr/share/doc/purser/README.md}
  - {src: docs, dst: /usr/share/doc/purser/docs, type: tree}
