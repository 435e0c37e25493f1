tooldesk: 1
name: shop
platform: http
base_url: https://shop.example.com
tools:
  - name: cancel_order
    description: Cancels an order.
    url: /cancel
    enabled: false
  - name: get_order
    id: lookup_order
    description: {en: Gets an order., ru: Находит заказ.}
    url: /order
    http: {fixed: [{place: body, name: tenant, value: acme}]}
    input_schema:
      type: object
      properties: {id: {type: integer}, tenant: {type: string}}
      required: [id, tenant]
  - name: catalog.search
    description: Searches the catalogue.
    url: /search
    input_schema:
      type: object
      properties:
        query: {type: string}
        page[size]: {type: integer, maximum: 50}
        tags: {type: array, items: {anyOf: [{type: string}, {type: integer}]}}
  - name: ping
    description: Says whether the shop is open.
    url: /ping
