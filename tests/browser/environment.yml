# A real browser, for the tests of reports. `./dev test` makes this environment in .env/browser.
name: prognosa-browser
channels: [conda-forge, nodefaults]
dependencies:
  - firefox
  - geckodriver
  - jsonschema
  - pypdf
  - pytest
  - python=3.12
  - selenium
  # Firefox's package does not bring the libraries that it loads.
  - alsa-lib
  - dbus
  - gtk3
  - xorg-libx11
  - xorg-libxcomposite
  - xorg-libxcursor
  - xorg-libxdamage
  - xorg-libxi
  - xorg-libxrandr
  - xorg-libxtst
