# A real browser, for the tests of reports. `./dev test` makes this environment in .env/browser.
name: prognosa-browser
channels: [conda-forge, nodefaults]
dependencies:
  - firefox
  - geckodriver
  - pytest
  - python=3.12
  - selenium
