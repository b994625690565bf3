name: Compare with the newest OpenClaw

on:
  schedule:
    - cron: '17 5 * * 1,4'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  compare:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24, cache: npm }
      - run: npm ci
      - run: sudo env "PATH=$PATH" CI=true SKILLTRAY_OPENCLAW_VERSION=latest npm run test:parity
