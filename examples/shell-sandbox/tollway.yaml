tools:
  machine:
    mcp:
      command: node
      args: [server.js]
      env: { PATH: "${PATH}" } # where bwrap is
    bind: { tenant: "{tenant}" }
    overrides:
      run_shell: { charge: 0.001 }
