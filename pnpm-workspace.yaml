packages:
  - packages/*

engineStrict: true

overrides:
  # The next major needs Node 22.
  knip>strip-json-comments: 5.0.3
