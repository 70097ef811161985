# A GitLab job that fails a merge when the lighting is wrong. Copy it into .gitlab-ci.yml, and turn on "Pipelines must
# succeed" in the project's merge request settings.
lighting:
  stage: test
  image: debian:12
  timeout: 45 minutes
  variables:
    LUXPROBE: luxprobe # Where your repository keeps luxprobe, as a submodule.
    LUXPROBE_FLAGS: "" # Such as: --shader shaders/lighting.glsl --golden tests/goldens --baseline tests/known.csv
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
