# Shows in each merge request what it does to the fleet. Include it in .gitlab-ci.yml.
.purser:
  stage: test
  image: $PURSER_IMAGE
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"

purser-diff:
  extends: .purser
  parallel: 4
  variables:
    GIT_DEPTH: "0"
  script:
    - if [ -f Puppetfile ]; then r10k puppetfile install; fi
    - mkdir -p shards
    # Status 1 is a node that fails, which the report will say.
    - |
      purser diff . --from "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --facts-dir facts --no-exec --ruby embedded \
        --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --result "shards/$CI_NODE_INDEX.json" || [ $? -eq 1 ]
  artifacts:
    paths: [shards/]
    expire_in: 1 day

purser-report:
  extends: .purser
  needs: [purser-diff]
  variables:
    GIT_STRATEGY: empty
  script:
    - purser merge shards/*.json --format html > diff.html || [ -s diff.html ]
    - purser merge shards/*.json --format junit > diff.xml || [ -s diff.xml ]
    - purser merge shards/*.json
  artifacts:
    when: always
    expose_as: purser diff
    paths: [diff.html]
    reports:
      junit: diff.xml
