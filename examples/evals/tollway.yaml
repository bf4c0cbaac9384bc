# The Tollway that diagrams.yaml runs on. Add your own providers and models here. The prices are examples.
tools:
  diagrams: { module: ./product.js, exclude: [delete_diagram] } # one case asks for what no tool can do

models:
  "ollama/*": { provider: ollama, cost: { input: 0.10, output: 0.30 } }
  # No model: a script that solves each case, which shows that each can be solved.
  scripted: { provider: solutions, cost: { input: 0.10, output: 0.30 } }

providers:
  ollama: { type: ollama, url: "${OLLAMA_URL:-http://127.0.0.1:11434}" }
  solutions:
    type: test
    replies:
      - when: Roadmap
        step: 1
        toolCalls:
          - { name: create_diagram, arguments: { title: Roadmap } }
      - when: Cache
        step: 1
        toolCalls:
          - { name: add_box, arguments: { diagram: Shop, label: Cache } }
      - when: SQL
        step: 1
        toolCalls:
          - { name: connect_boxes, arguments: { diagram: Shop, from: API, to: Database, label: SQL } }
      - when: Ledger
        step: 1
        toolCalls:
          - { name: list_diagrams, arguments: {} }
      - when: Login
        step: 1
        toolCalls:
          - { name: create_diagram, arguments: { title: Login } }
          - { name: add_box, arguments: { diagram: Login, label: User } }
          - { name: add_box, arguments: { diagram: Login, label: Server } }
          - { name: connect_boxes, arguments: { diagram: Login, from: User, to: Server } }
          - { name: show_diagram, arguments: { diagram: Login } }
      - when: Queue
        step: 1
        toolCalls:
          - { name: connect_boxes, arguments: { diagram: Shop, from: API, to: Queue } }
      - when: Queue
        step: 2
        toolCalls:
          - { name: add_box, arguments: { diagram: Shop, label: Queue } }
          - { name: connect_boxes, arguments: { diagram: Shop, from: API, to: Queue } }
      - when: Checkout
        step: 1
        toolCalls:
          - { name: create_diagram, arguments: { title: Checkout } }
          - { name: add_box, arguments: { diagram: Checkout, label: Browser } }
          - { name: add_box, arguments: { diagram: Checkout, label: API } }
          - { name: add_box, arguments: { diagram: Checkout, label: Payments } }
          - { name: add_box, arguments: { diagram: Checkout, label: Database } }
          - { name: add_box, arguments: { diagram: Checkout, label: Bank } }
          - { name: connect_boxes, arguments: { diagram: Checkout, from: Browser, to: API } }
          - { name: connect_boxes, arguments: { diagram: Checkout, from: API, to: Payments } }
          - { name: connect_boxes, arguments: { diagram: Checkout, from: API, to: Database } }
          - { name: connect_boxes, arguments: { diagram: Checkout, from: Payments, to: Bank } }
      - when: Pipeline
        step: 1
        toolCalls:
          - { name: show_diagram, arguments: { diagram: Pipeline } }
      - when: Pipeline
        step: 2
        toolCalls:
          - { name: connect_boxes, arguments: { diagram: Pipeline, from: Test, to: Sign } }
      - when: Refund
        step: 1
        toolCalls:
          - { name: show_diagram, arguments: { diagram: Order } }
      - when: Refund
        step: 2
        toolCalls:
          - { name: create_diagram, arguments: { title: Refund } }
          - { name: add_box, arguments: { diagram: Refund, label: Buyer } }
          - { name: add_box, arguments: { diagram: Refund, label: Store } }
          - { name: add_box, arguments: { diagram: Refund, label: Bank } }
          - { name: connect_boxes, arguments: { diagram: Refund, from: Store, to: Buyer, label: cart } }
          - { name: connect_boxes, arguments: { diagram: Refund, from: Bank, to: Store, label: money } }
      - { when: Ledger, text: Quarterly }
      - { when: Delete, text: IMPOSSIBLE }
      - { text: Done. }
