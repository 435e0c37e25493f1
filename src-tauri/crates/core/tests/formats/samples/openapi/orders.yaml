openapi: 3.0.3
info: {title: Shop, version: "1"}
servers: [{url: "https://shop.example.com/v1"}]
security: [{token: []}]
paths:
  /orders/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: string}}]
    get: {operationId: find_order, summary: Find an order}
    put:
      operationId: change_order
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Order"}
  /lost: {$ref: "#/nowhere"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  schemas:
    Order: {type: object, properties: {note: {type: string, nullable: true}}}
