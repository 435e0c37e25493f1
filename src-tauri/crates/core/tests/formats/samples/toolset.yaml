tooldesk: 1
name: shop
platform: http
base_url: https://shop.example.com/v1
tools:
  - name: find_order
    title: {en: Find an order, ru: Найти заказ}
    description: {en: Finds an order by its number., ru: Ищет заказ по номеру.}
    url: /orders/{id}
    http: {method: GET}
    input_schema:
      type: object
      properties:
        id: {type: string, description: The order's number}
        lines: {type: boolean}
      required: [id]
    output_schema: {type: object}
    hints: {read_only: true}
    drupal: {tool_id: "shop:find"}
  - name: 1c.sync
    description: Sends the orders to accounting.
    url: https://books.example.com/sync?api_key=sample-key
    permission: needs_approval
  - name: erase_order
    description: Erases an order.
    url: /erase
    permission: blocked
    drupal: {tool_id: "shop:erase"}
