# A GitHub Actions gate on your referee. Copy it to .github/workflows/, and set the last command.
# It expects a checkout of tabletop in vendor/tabletop, such as a git submodule.
name: conform
on: [push, pull_request]

jobs:
  conform:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install --no-deps ./vendor/tabletop
      - run: pip install click msgspec rich hypothesis
      - run: >
          tabletop game conform snap --time-limit 300 --keep-going
          --junit conform.xml -o failure.json -- node referee.js
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: conform
          path: |
            conform.xml
            failure.json
