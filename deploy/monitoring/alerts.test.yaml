# promtool test rules alerts.test.yaml
rule_files: [alerts.yaml]
tests:
  - name: A healthy node raises nothing
    interval: 1m
    input_series:
      - { series: 'up{job="tollway"}', values: 1x20 }
      - { series: tollway_ledger_available, values: 1x20 }
      - { series: tollway_config_reload_ok, values: 1x20 }
      - { series: tollway_outbox_read_ok, values: 1x20 }
      - { series: 'tollway_calls_total{status="interrupted"}', values: 0x20 }
      - { series: 'tollway_provider_attempts_total{result="answered"}', values: 0+100x20 }
      - { series: 'tollway_provider_attempts_total{result="failed"}', values: 0+1x20 }
      - { series: tollway_outbox_lag_seconds, values: 5x20 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 12m, exp_samples: [] }
  - name: Each trouble raises its alert
    interval: 1m
    input_series:
      - { series: 'up{job="tollway"}', values: 0x20 }
      - { series: tollway_ledger_available, values: 0x20 }
      - { series: tollway_config_reload_ok, values: 0x20 }
      - { series: tollway_outbox_read_ok, values: 0x20 }
      # A node that settles what a dead one left starts this series above 0.
      - { series: 'tollway_calls_total{status="interrupted"}', values: _x5 3x15 }
      - { series: 'tollway_provider_attempts_total{result="answered"}', values: 0+100x20 }
      - { series: 'tollway_provider_attempts_total{result="failed"}', values: 0+20x20 }
      - { series: 'tollway_refusals_total{code="unavailable"}', values: 0+60x20 }
      - { series: 'tollway_dollars_total{type="absorbed"}', values: 0+1x20 }
      - { series: tollway_outbox_lag_seconds, values: 900+60x20 }
      - { series: 'tollway_outbox_deliveries{status="failed"}', values: 1x20 }
    promql_expr_test:
      - expr: count(count by (alertname) (ALERTS{alertstate="firing"}))
        eval_time: 12m
        exp_samples: [{ labels: "{}", value: 10 }]
