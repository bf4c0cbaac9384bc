packages:
  - packages/*

engineStrict: true

overrides:
  # The next major needs Node 22.
  knip>strip-json-comments: 5.0.3
  # Later ones need Node 22. Only the conformance suite uses it.
  "@octokit/request": 10.0.14
