tooldesk: 1
name: shop
platform: http
base_url: https://api.example.com/v1
auth: {type: oauth2, token_url: "https://id.example.com/token", client_id: shop, scopes: [orders, stock]}
variables: {tenant: acme, limit: 25, price: 1.10}
fixed:
  - {place: header, name: X-Tenant, value: "{{tenant}}"}
  - {place: header, name: X-Key}
environments:
  - {name: staging, base_url: "https://staging.example.com/v2", variables: {tenant: test, limit: 5}}
  - {name: local, origin: "http://localhost:3000"}
tools:
  - name: create_order
    title: {en: Create an order, ru: Создать заказ}
    description: Creates an order for a customer and reserves its lines in the nearest warehouse that has them all
    url: /orders
    input_schema:
      type: object
      properties:
        customer: {type: string, description: "Its number, as on the card"}
        quantity: {type: integer, minimum: 1, maximum: 12345678901234567890}
        note: {type: string}
      required: [customer, quantity]
    enabled: true
    permission: needs_approval
    execution: {mode: instant, timeout_s: 45}
    http: {fixed: [{place: body, name: channel, value: agent}]}
    cases:
      - {name: create, arguments: {customer: "007", quantity: 2}, capture: {order: /id, total: /sum}}
      - {name: refused, arguments: {quantity: 0}, validate: false, expect: {ok: false, status: 422}}
  - name: get_order
    id: lookup_order
    description: "Fetches one order.\nUse it after create_order.\n"
    url: /orders/{id}
    input_schema: {type: object, properties: {id: {type: string}}, required: [id]}
    execution: {mode: instant, timeout_s: 45}
    http: {method: GET}
    reply: {keep: [/status, /lines/*/sku]}
    cases:
      - name: fetch
        arguments: {id: "{{order}}"}
        expect: {contains: shipped, json: {/status: shipped}, schema: {required: [status, id]}}
  - name: cancel_order
    description: Cancels an order
    url: /orders/{id}/cancel
    input_schema: {type: object, properties: {id: {type: string}}, required: [id]}
    permission: needs_approval
    destructive: true
  - name: ping
    url: /ping
    cases: []
