groups:
  - name: tollway
    rules:
      - alert: TollwayNodeDown
        expr: up{job="tollway"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} does not answer scrapes."
      - alert: TollwayLedgerUnavailable
        expr: tollway_ledger_available == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot write to the ledger, and refuses calls."
      - alert: TollwayReloadRefused
        expr: tollway_config_reload_ok == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} refused its new config. A restart would meet the same file."
      - alert: TollwayProviderFailing
        expr: >-
          sum by (provider) (rate(tollway_provider_attempts_total{result="failed"}[5m]))
          / sum by (provider) (rate(tollway_provider_attempts_total[5m])) > 0.1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Over 10% of the requests to {{ $labels.provider }} fail."
      - alert: TollwayOverloaded
        expr: sum by (instance) (rate(tollway_refusals_total{code="unavailable"}[5m])) > 0.1
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} is refusing calls with 503."
      - alert: TollwayCallsInterrupted
        expr: >-
          sum(increase(tollway_calls_total{status="interrupted"}[15m])) > 0
          or sum(tollway_calls_total{status="interrupted"} unless tollway_calls_total{status="interrupted"} offset 15m) > 0
        labels: { severity: warning }
        annotations:
          summary: "Calls were interrupted, so a node died or cut them off. Nobody is charged for them."
      - alert: TollwayAbsorbingCost
        expr: sum by (name) (increase(tollway_dollars_total{type="absorbed"}[1h])) > 1
        labels: { severity: warning }
        annotations:
          summary: "Over $1 for {{ $labels.name }} in an hour was past tenants' limits, and was not charged."
      - alert: TollwayOutboxLagging
        expr: max by (destination) (tollway_outbox_lag_seconds) > 900
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "A delivery to {{ $labels.destination }} has waited over 15 minutes."
      - alert: TollwayDeliveriesFailed
        expr: max by (destination) (tollway_outbox_deliveries{status="failed"}) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.destination }} refused deliveries. Resend or dismiss them."
      - alert: TollwayOutboxUnreadable
        expr: max(tollway_outbox_read_ok) == 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "No node can read the outbox in time, so its lag is unknown."
