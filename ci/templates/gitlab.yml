# A GitLab job that fails a merge when the lighting is wrong. Copy it into .gitlab-ci.yml, and turn on "Pipelines must
# succeed" in the project's merge request settings.
#
# Set up the gate once, on your own machine, and commit both results:
#   luxprobe identify tests/lighting.toml --shader shaders/lighting.glsl
#   luxprobe run out --shader shaders/lighting.glsl --budgets tests/lighting.toml
#   luxprobe approve tests/goldens out --accept-failures
# After a change that you meant, download the job's report and approve that folder in the same way.

# One pipeline for each merge request, which holds your other jobs too. Leave this out if you have a `workflow` already.
workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS && $CI_PIPELINE_SOURCE == "push"
      when: never
    - when: always

lighting:
  stage: test
  image: debian:12
  timeout: 45 minutes
  rules: # A job without these can be left out of the pipeline that decides the merge.
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH
  variables:
    LUXPROBE: luxprobe # Where your repository keeps luxprobe, as a submodule.
    LUXPROBE_FLAGS: --shader shaders/lighting.glsl --budgets tests/lighting.toml --golden tests/goldens
    GIT_SUBMODULE_STRATEGY: normal
    CCACHE_DIR: $CI_PROJECT_DIR/.ccache
  cache:
    key: luxprobe
    paths: [.ccache]
    when: always
  script:
    - '"$LUXPROBE/ci/probe" lighting-report $LUXPROBE_FLAGS'
  artifacts:
    when: always
    expire_in: 14 days
    expose_as: Lighting report
    paths: [lighting-report/]
    reports:
      junit: lighting-report/junit.xml
