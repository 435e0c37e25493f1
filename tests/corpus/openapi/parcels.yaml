openapi: 3.0.3
info: {title: Parcels, version: "1"}
servers:
  - url: https://{region}.parcels.test/v2
    variables:
      region: {default: eu}
security: [{key: []}]
paths:
  /parcels:
    get:
      operationId: listParcels
      summary: List parcels
      parameters:
        - {name: states, in: query, style: pipeDelimited, explode: false, schema: {type: array, items: {type: string}}}
        - {name: filter, in: query, style: deepObject, schema: {type: object, additionalProperties: {type: string}}}
        - {name: page_token, in: query, example: Q2xr9TvB4mZp7LwK2sNd8HfY, schema: {type: string}}
      responses: &done
        "200": {description: Done}
    post:
      operationId: sendParcel
      description: Sends a parcel, which may hold others.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Parcel"}
      responses: *done
  /parcels/{id}:
    parameters:
      - {name: id, in: path, required: true, example: 3f2b8c1e-7a4d-4e9b-9c55-0d1e2f3a4b5c, schema: {type: string}}
    delete:
      summary: Cancel a parcel
      responses: *done
    patch:
      operationId: relabelParcel
      summary: Change the label
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                id: {type: integer}
                label: {type: string, nullable: true}
      responses: *done
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: X-Parcel-Key}
  schemas:
    Parcel:
      type: object
      required: [grams]
      properties:
        id: {type: string, readOnly: true}
        grams: {type: integer, minimum: 0, exclusiveMinimum: true}
        inside: {type: array, items: {$ref: "#/components/schemas/Parcel"}}
