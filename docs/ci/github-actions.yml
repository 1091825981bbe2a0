# Comments on each pull request with what it does to the fleet. Copy it to .github/workflows/purser.yml.
name: purser
on: pull_request
permissions:
  contents: read
concurrency:
  group: purser-${{ github.ref }}
  cancel-in-progress: true

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.PURSER_REPOSITORY }}
          ref: ${{ vars.PURSER_REF }}
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: make build
      - uses: actions/upload-artifact@v4
        with:
          name: purser
          path: purser

  diff:
    needs: build
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      # HEAD is the pull request merged into its base, which is the first parent.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: purser
          path: ${{ runner.temp }}/download
      - name: Install purser and the modules
        run: |
          sudo install "$RUNNER_TEMP/download/purser" /usr/local/bin
          if [ -f Puppetfile ]; then
            sudo apt-get update && sudo apt-get install -y r10k
            r10k puppetfile install
          fi
      # Status 1 is a node that fails, which the report will say.
      - name: Compare
        env:
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
        run: |
          purser diff . --from HEAD^1 --facts-dir facts --no-exec --ruby embedded \
            --shard "$SHARD/$SHARDS" --result "$RUNNER_TEMP/shard-$SHARD.json" || [ $? -eq 1 ]
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ runner.temp }}/shard-${{ matrix.shard }}.json
          if-no-files-found: error

  # This job may write to the pull request, so it neither checks out nor compiles its code.
  report:
    needs: diff
    runs-on: ubuntu-latest
    permissions:
      pull-requests: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: purser
      - run: sudo install purser /usr/local/bin
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
          merge-multiple: true
      - name: Merge
        run: |
          purser merge shards/*.json --format html > diff.html || [ -s diff.html ]
          purser merge shards/*.json --format markdown > diff.md || [ -s diff.md ]
          cat diff.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        with:
          name: diff
          path: diff.html
      # The token of a fork's pull request cannot comment; the run's summary has the same text.
      - name: Comment
        if: github.event.pull_request.head.repo.full_name == github.repository
        env:
          GH_TOKEN: ${{ github.token }}
          PULL_REQUEST: ${{ github.event.pull_request.html_url }}
        run: gh pr comment "$PULL_REQUEST" --body-file diff.md --edit-last --create-if-none
      - name: Fail if a node newly does
        run: purser merge shards/*.json
