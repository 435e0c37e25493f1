tooldesk: 1
name: shop
platform: http
base_url: https://clerk:sample-password@shop.example.com/v1
tools:
  - name: find_order
    description: {en: Finds an order., ru: Ищет заказ.}
    url: /orders
    cases: [{name: known, arguments: {id: 7}}]
  - {name: erase_order, permission: sometimes}
