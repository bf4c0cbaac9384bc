# Scripted replies for the examples in this folder. For real ones, point `fast` at a real provider.
listen: 127.0.0.1:4100

providers:
  scripted:
    type: test
    replies:
      - { when: Sort this ticket, text: '{ "topic": "billing" }' }
      - { when: reply about billing, text: We are sorry. The second charge will be refunded. }

      - when: Compare the Basic and Pro plans
        step: 1
        toolCalls:
          - { name: researcher, arguments: { goal: What does Basic cost? } }
          - { name: researcher, arguments: { goal: What does Pro cost? } }
      - { when: What does Basic cost, text: Basic is $5 a month. }
      - { when: What does Pro cost, text: Pro is $20 a month. }
      - { when: Compare the Basic and Pro plans, text: Pro costs four times as much as Basic. }

      - { when: Write a tagline, text: Software for making diagrams. }
      - { when: "Judge this tagline: Software", text: '"Software for making diagrams" is dull.' }
      - { when: Write a better tagline, text: See what you mean. }
      - { when: Judge this tagline, text: OK }

models:
  fast: { provider: scripted, cost: { input: 1, output: 2 } }
